// StrictMath bit for bit; Math on its special cases, and elsewhere within its error bound.
import static support.Printing.*;

import java.util.Random;
import java.util.function.DoubleUnaryOperator;

public class LangMath {
  static final double[] SPECIAL = {0.0, -0.0, 1, -1, Double.NaN, 1 / 0.0, -1 / 0.0};

  static void exact(String name, DoubleUnaryOperator function) {
    Random random = new Random(1);
    long digest = 0;
    for (double x : SPECIAL) digest = 31 * digest + Double.doubleToLongBits(function.applyAsDouble(x));
    for (int i = 0; i < 2000; i++) {
      double x = i % 4 == 0 ? i / 8.0 - 99 : Math.scalb(random.nextDouble() - 0.5, random.nextInt(12));
      digest = 31 * digest + Double.doubleToLongBits(function.applyAsDouble(x));
    }
    p(name, digest);
  }

  static void close(String name, DoubleUnaryOperator function, DoubleUnaryOperator strict) {
    exact(name, strict);
    exact(name + " is close", x -> {
      double found = function.applyAsDouble(x), wanted = strict.applyAsDouble(x);
      return Double.compare(found, wanted) == 0 || wanted != 0 && Math.abs(found - wanted) <= 2 * Math.ulp(wanted) ? 1 : 0;
    });
  }

  public static void main(String[] args) {
    close("sin", Math::sin, StrictMath::sin);
    close("cos", Math::cos, StrictMath::cos);
    close("tan", Math::tan, StrictMath::tan);
    close("log", Math::log, StrictMath::log);
    close("log10", Math::log10, StrictMath::log10);
    close("tanh", Math::tanh, StrictMath::tanh);
    close("exp", Math::exp, StrictMath::exp);
    close("pow", x -> Math.pow(x, 1.7), x -> StrictMath.pow(x, 1.7));
    DoubleUnaryOperator[] functions = {Math::asin, Math::acos, Math::atan, Math::sinh, Math::cosh,
        Math::expm1, Math::log1p, Math::sqrt, Math::floor, Math::ceil, Math::rint, Math::abs, x -> Math.atan2(x, -3),
        x -> Math.IEEEremainder(x, 0.75), x -> Math.fma(x, x, -1), x -> Math.fma((float) x, 0.1f, 3)};
    for (int i = 0; i < functions.length; i++) exact("function " + i, functions[i]);
    for (double base : SPECIAL) {
      for (double exponent : SPECIAL) p(base, exponent, Math.pow(base, exponent), Math.pow(base * 2, exponent * 3));
    }
    double power = 1;
    for (int n = 0; n <= 22; n++, power *= 10) p(Math.log10(power), Math.pow(10, n) == power);
  }
}
