import java.io.File;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** The tester's command line. A bad value is an IllegalArgumentException that names it. */
final class Options {
    static final String USAGE = String.join(System.lineSeparator(),
            "Plays one game of AbstractWars and prints its score.",
            "",
            "  -exec COMMAND    the bot; without it or -bridge, the player never moves",
            "  -seed N          the game (default 1)",
            "  -bridge          play through the AbstractWars class, under a Server clock",
            "  -budget SECONDS  the bot's time for the whole game (default 15)",
            "  -novis           do not say how to watch the game",
            "  -delay MS        no effect: there is no window",
            "  -pause           no effect: there is no window",
            "",
            "Example: java -jar tester.jar -exec target/release/wargame -seed 3 -novis");
    private static final int LONGEST_BUDGET_SECONDS = 1_000_000;
    /** Where a semicolon separates the parts of a class path, it is an ordinary character. */
    private static final String SHELL_OPERATORS = "|&<>;`\n".replace(File.pathSeparator, "");

    final List<String> unknown = new ArrayList<>();
    /** Empty without {@code -exec}. */
    List<String> command = List.of();
    Seed seed = new Seed("1");
    long budgetNanos = nanos("15");
    boolean bridge;
    boolean novis;
    boolean help;

    Options(String... arguments) {
        for (Iterator<String> rest = List.of(arguments).iterator(); rest.hasNext();) {
            String flag = rest.next();
            switch (flag) {
                case "-exec":
                    command = words(value(flag, rest));
                    break;
                case "-seed":
                    seed = new Seed(value(flag, rest));
                    break;
                case "-budget":
                    budgetNanos = nanos(value(flag, rest));
                    break;
                case "-bridge":
                    bridge = true;
                    break;
                case "-novis":
                    novis = true;
                    break;
                case "-delay":
                    require(value(flag, rest).matches("\\d+"), "-delay needs whole milliseconds");
                    break;
                case "-pause":
                    break;
                case "-help":
                case "--help":
                    help = true;
                    break;
                default:
                    unknown.add(flag);
            }
        }
    }

    private static String value(String flag, Iterator<String> rest) {
        require(rest.hasNext(), flag + " needs a value");
        return rest.next();
    }

    private static long nanos(String text) {
        double seconds = text.matches("\\d*\\.?\\d+") ? Double.parseDouble(text) : 0;
        require(seconds > 0 && seconds <= LONGEST_BUDGET_SECONDS,
                "-budget needs seconds above 0 and up to " + LONGEST_BUDGET_SECONDS
                        + ", such as 0.5, not \"" + text + "\"");
        return Math.round(seconds * 1e9);
    }

    /**
     * Splits on whitespace outside quotes, unless all of the text names a file. A backslash is an
     * ordinary character, as Windows paths need. What only a shell would understand is refused:
     * passed on as arguments, the words of a pipeline can make a program overwrite a file.
     */
    private static List<String> words(String command) {
        if (new File(command).isFile()) {
            return List.of(new File(command).getAbsolutePath());
        }
        List<String> words = new ArrayList<>();
        StringBuilder word = null;
        char quote = 0;
        for (char next : (command.strip() + " ").toCharArray()) {
            if (quote == 0) {
                require(SHELL_OPERATORS.indexOf(next) < 0, "-exec runs no shell, but has an "
                        + "unquoted " + next + ". Ask for one with -exec \"sh -c 'COMMAND'\"");
                require(word != null || next != '~',
                        "only a shell expands ~, so give -exec the full path: " + command);
            }
            if (quote == 0 && Character.isWhitespace(next)) {
                if (word != null) {
                    words.add(word.toString());
                }
                word = null;
                continue;
            }
            word = word == null ? new StringBuilder() : word;
            if (next == quote) {
                quote = 0;
            } else if (quote == 0 && (next == '"' || next == '\'')) {
                quote = next;
            } else {
                word.append(next);
            }
        }
        require(quote == 0, "-exec has an unclosed quote: " + command);
        require(!words.isEmpty(), "-exec needs a command");
        return words;
    }

    private static void require(boolean condition, String complaint) {
        if (!condition) {
            throw new IllegalArgumentException(complaint);
        }
    }
}
