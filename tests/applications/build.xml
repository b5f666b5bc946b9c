<project name="shapes" default="all">
  <target name="all">
    <mkdir dir="classes"/>
    <javac srcdir="." includes="Shapes.java" destdir="classes" includeantruntime="false"/>
    <zip destfile="shapes.zip" basedir="classes" modificationtime="1000000000000"/>
    <unzip src="shapes.zip" dest="unpacked"/>
    <copy file="words.py" tofile="copied.py"><filterchain><headfilter lines="3"/></filterchain></copy>
    <checksum file="copied.py" algorithm="SHA-256" property="sum"/>
    <exec executable="wc" outputproperty="lines" input="copied.py"/>
    <echo message="${sum} ${lines}"/>
  </target>
</project>
