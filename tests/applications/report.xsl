<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output indent="yes"/>
  <xsl:template match="/">
    <report squares="{sum((1 to 1000) ! (. * .))}">
      <xsl:for-each-group select="//target//*" group-by="count(@*)">
        <xsl:sort select="current-grouping-key()"/>
        <tasks attributes="{current-grouping-key()}" names="{current-group() ! upper-case(name())}"/>
      </xsl:for-each-group>
    </report>
  </xsl:template>
</xsl:stylesheet>
