// An inherited instance `main`, which JDK 21 has as a preview.
// release: 21
// options: --enable-preview
// arguments: one two
public class Java21InstanceMain extends Java21Greeter {
  @Override String greeting() { return "arguments:"; }
}

abstract class Java21Greeter {
  abstract String greeting();

  protected void main(String[] args) {
    System.out.println(greeting() + " " + String.join(" ", args));
  }
}
