// Parses formulas by recursive descent, then differentiates and evaluates the trees through polymorphic calls.
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public class ExpressionInterpreter {
  static final int ROUNDS = 7500;

  interface Expression {
    double evaluate(Map<String, Double> variables);

    Expression derivative(String name);
  }

  record Constant(double value) implements Expression {
    public double evaluate(Map<String, Double> variables) { return value; }

    public Expression derivative(String name) { return new Constant(0); }
  }

  record Variable(String name) implements Expression {
    public double evaluate(Map<String, Double> variables) { return variables.get(name); }

    public Expression derivative(String other) { return new Constant(name.equals(other) ? 1 : 0); }
  }

  record Negation(Expression operand) implements Expression {
    public double evaluate(Map<String, Double> variables) { return -operand.evaluate(variables); }

    public Expression derivative(String name) { return new Negation(operand.derivative(name)); }
  }

  record Sum(Expression left, Expression right) implements Expression {
    public double evaluate(Map<String, Double> variables) {
      return left.evaluate(variables) + right.evaluate(variables);
    }

    public Expression derivative(String name) { return new Sum(left.derivative(name), right.derivative(name)); }
  }

  record Product(Expression left, Expression right) implements Expression {
    public double evaluate(Map<String, Double> variables) {
      return left.evaluate(variables) * right.evaluate(variables);
    }

    public Expression derivative(String name) {
      return new Sum(new Product(left.derivative(name), right), new Product(left, right.derivative(name)));
    }
  }

  static class Parser {
    private final String text;
    private int position;

    Parser(String text) { this.text = text.replace(" ", ""); }

    private boolean accept(char expected) {
      if (position == text.length() || text.charAt(position) != expected) return false;
      position++;
      return true;
    }

    Expression sum() {
      Expression result = product();
      while (true) {
        if (accept('+')) result = new Sum(result, product());
        else if (accept('-')) result = new Sum(result, new Negation(product()));
        else return result;
      }
    }

    private Expression product() {
      Expression result = factor();
      while (accept('*')) result = new Product(result, factor());
      return result;
    }

    private Expression factor() {
      if (accept('-')) return new Negation(factor());
      if (accept('(')) {
        Expression inner = sum();
        if (!accept(')')) throw new IllegalArgumentException("expected ) at " + position);
        return inner;
      }
      int start = position;
      while (position < text.length() && Character.isLetterOrDigit(text.charAt(position))) position++;
      String word = text.substring(start, position);
      return Character.isDigit(word.charAt(0)) ? new Constant(Integer.parseInt(word)) : new Variable(word);
    }
  }

  public static void main(String[] args) {
    List<String> formulas = List.of("3 * x * x * x - 2 * x * rate + 17", "(x + rate) * (x - rate) * (x + 4)",
        "-(x * (1 + rate * (1 + rate * (1 + rate)))) + 250", "(x * x + 1) * (rate * rate - x * 7)");
    Map<String, Double> variables = new HashMap<>();
    double total = 0;
    for (int round = 0; round < ROUNDS; round++) {
      variables.put("rate", round % 50 / 100.0);
      for (String formula : formulas) {
        Expression function = new Parser(formula).sum();
        Expression slope = function.derivative("x");
        for (int step = 0; step < 10; step++) {
          variables.put("x", step / 4.0);
          total += function.evaluate(variables) - slope.evaluate(variables);
        }
      }
    }
    System.out.println("total " + Math.round(total));
  }
}
