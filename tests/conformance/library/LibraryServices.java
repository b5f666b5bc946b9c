// ServiceLoader over a URLClassLoader jar, DOM parsing, a child process and a loopback echo.
import static support.Printing.*;

import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.jar.*;
import javax.xml.parsers.*;
import org.w3c.dom.*;

public class LibraryServices {
  public static class Provider implements Runnable {
    public void run() {
      System.out.println("provider runs");
    }
  }

  public static void main(String[] args) throws Exception {
    Path jar = Files.createTempFile(Path.of("."), "plugin", ".jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("LibraryServices$Provider.class"));
      LibraryServices.class.getResourceAsStream("LibraryServices$Provider.class").transferTo(out);
      out.putNextEntry(new JarEntry("META-INF/services/java.lang.Runnable"));
      out.write("# providers\nLibraryServices$Provider\n".getBytes("UTF-8"));
    }
    try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null)) {
      for (Runnable service : ServiceLoader.load(Runnable.class, loader)) {
        service.run();
        p(service.getClass().getName(), service.getClass().getClassLoader() == loader);
        t("cast across loaders", () -> (Provider) service);
      }
      t("not in the jar", () -> loader.loadClass("LibraryServices"));
    }
    Files.delete(jar);
    String xml = "<shelf><book id='1'>Tom &amp; Jerry</book><book id='2'><![CDATA[<raw>]]></book></shelf>";
    NodeList books = DocumentBuilderFactory.newInstance().newDocumentBuilder()
        .parse(new ByteArrayInputStream(xml.getBytes("UTF-8"))).getElementsByTagName("book");
    for (int i = 0; i < books.getLength(); i++)
        p(((Element) books.item(i)).getAttribute("id"), books.item(i).getTextContent());
    Process child = new ProcessBuilder("/bin/sh", "-c", "read word; echo got $word; exit 3").start();
    try (OutputStream out = child.getOutputStream()) {
      out.write("ping\n".getBytes("UTF-8"));
    }
    p(child.inputReader().readLine(), child.waitFor());
    InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    try (ServerSocket server = new ServerSocket(0, 1, loopback)) {
      server.setSoTimeout(10000);
      FutureTask<Long> echo = new FutureTask<>(() -> {
        try (Socket peer = server.accept()) {
          peer.setSoTimeout(10000);
          return peer.getInputStream().transferTo(peer.getOutputStream());
        }
      });
      new Thread(echo).start();
      try (Socket client = new Socket(Proxy.NO_PROXY)) {
        client.connect(server.getLocalSocketAddress(), 10000);
        client.setSoTimeout(10000);
        DataOutputStream out = new DataOutputStream(client.getOutputStream());
        DataInputStream in = new DataInputStream(client.getInputStream());
        for (int i = 0; i < 3; i++) {
          out.writeUTF("message " + i);
          p(in.readUTF());
        }
        client.shutdownOutput();
        p(in.read(), echo.get());
      }
    }
  }
}
