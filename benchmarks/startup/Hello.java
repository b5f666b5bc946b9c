// The least that a program can ask of a VM.
public class Hello {
  public static void main(String[] args) {
    System.out.println("Hello, world");
  }
}
