import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;

/**
 * Runs the tests, with nothing but the JDK. A <i>test</i> is a public static method of a
 * <i>suite</i>, and the arguments name the suites.
 */
public final class Tests {
    private static final int POLLS = 3000;
    private static final int POLL_MILLIS = 20;

    private Tests() {}

    public static void main(String[] suites) throws ReflectiveOperationException {
        int failures = 0;
        for (String suite : suites) {
            List<Method> methods = Arrays.asList(Class.forName(suite).getMethods());
            methods.sort(Comparator.comparing(Method::getName));
            for (Method test : methods) {
                if (test.getDeclaringClass() == Object.class) {
                    continue;
                }
                try {
                    test.invoke(null);
                    System.out.println("ok      " + suite + "." + test.getName());
                } catch (InvocationTargetException failure) {
                    failures++;
                    System.out.println("FAILED  " + suite + "." + test.getName());
                    failure.getCause().printStackTrace(System.out);
                }
            }
        }
        System.exit(failures == 0 ? 0 : 1);
    }

    static void check(boolean condition, String complaint) {
        if (!condition) {
            throw new AssertionError(complaint);
        }
    }

    static void equal(Object expected, Object actual) {
        check(Objects.equals(expected, actual), "expected " + expected + ", got " + actual);
    }

    static void contains(String text, String part) {
        check(text.contains(part),
                "no \"" + part + "\" in: " + text.substring(Math.max(0, text.length() - 500)));
    }

    /** Waits for what another process or thread is about to do. */
    static void eventually(String what, Callable<Boolean> condition) throws Exception {
        for (int poll = 0; !condition.call(); poll++) {
            check(poll < POLLS, "never happened: " + what);
            Thread.sleep(POLL_MILLIS);
        }
    }
}
