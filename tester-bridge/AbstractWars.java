import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.ref.Cleaner;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The contest's Java interface, played by the {@code wargame} binary. A submission is one source
 * file, so this one needs no other.
 *
 * <p>The <i>bot</i> is the child process, and the <i>wire</i> is the line protocol on its standard
 * streams. The <i>server</i> is a class {@code Server} that knows the time left, if there is one.
 */
public final class AbstractWars implements AutoCloseable {
    static final int STEPS = 2000;
    /** Asking the server costs time, and the bot keeps its own clock in between. */
    private static final int STEPS_PER_TIME_CHECK = 50;
    private static final Cleaner CLEANER = Cleaner.create();

    private final List<String> command;
    private volatile Bot bot;
    private Method server;
    private int step;

    /** Plays the binary that the property {@code wargame.binary} names, or one in a usual place. */
    public AbstractWars() {
        this(List.of(findBinary()));
    }

    /** Plays {@code command}: a program and its arguments. */
    public AbstractWars(List<String> command) {
        this.command = List.copyOf(command);
    }

    /** Starts a game, and ends the one before it. */
    public int init(int[] baseLocations, int speed) {
        long called = System.nanoTime();
        close();
        bot = new Bot(command);
        CLEANER.register(this, bot::close);
        server = findServer();
        step = 0;
        passTime(called);
        bot.init(baseLocations, speed);
        return 0;
    }

    /** Returns this step's orders. */
    public int[] sendTroops(int[] bases, int[] troops) {
        if (bot == null || step == STEPS) {
            throw new IllegalStateException("no game is under way: call init first");
        }
        if (step % STEPS_PER_TIME_CHECK == 0) {
            passTime(System.nanoTime());
        }
        int[] orders = bot.sendTroops(bases, troops);
        if (++step == STEPS) {
            bot.closeInBackground();
        }
        return orders;
    }

    /** Ends the bot now, rather than when this object is collected or the JVM exits. */
    @Override
    public void close() {
        if (bot != null) {
            bot.close();
        }
    }

    private static String findBinary() {
        String named = System.getProperty("wargame.binary");
        if (named != null) {
            return named;
        }
        String name = File.separatorChar == '\\' ? "wargame.exe" : "wargame";
        List<File> places = List.of(
                new File(name).getAbsoluteFile(),
                new File("target/release", name).getAbsoluteFile());
        return places.stream().filter(File::isFile).findFirst().map(File::getPath).orElseThrow(
                () -> new CannotStart("no binary at " + places.get(0) + " or " + places.get(1)
                        + ": run `cargo build --release`, or pass java -Dwargame.binary=PATH"));
    }

    private static Method findServer() {
        try {
            return Class.forName("Server").getDeclaredMethod("getRemainingTime", int.class);
        } catch (ClassNotFoundException | NoSuchMethodException absent) {
            return null;
        }
    }

    /** The server's figure dates from {@code called}, the start of the current call. */
    private void passTime(long called) {
        if (server == null) {
            return;
        }
        try {
            long left = ((Number) server.invoke(null, 0)).longValue();
            bot.tellTime(left - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - called));
        } catch (ReflectiveOperationException failure) {
            Throwable cause = failure.getCause() == null ? failure : failure.getCause();
            System.err.println("WARNING: the bot keeps its own time, as Server failed: " + cause);
            server = null;
        }
    }

    /** The bot never ran, so there was no game. */
    public static final class CannotStart extends RuntimeException {
        private static final long serialVersionUID = 1;

        CannotStart(String reason) {
            super("cannot start the bot: " + reason);
        }
    }

    /** The bot ran and failed, which scores -1. */
    public static final class Forfeit extends RuntimeException {
        private static final long serialVersionUID = 1;

        Forfeit(String reason) {
            super(reason);
        }
    }

    /** A running bot. Its stderr is copied to ours, and any failure ends it. */
    static final class Bot implements AutoCloseable {
        private static final int STDERR_LIMIT_MIB = 16;
        private static final int LONGEST_SHEBANG = 256;
        private static final long PATIENCE_MILLIS = 1000;
        /** Where this exists, the bot gets a process group, which also holds its orphans. */
        static final File SETSID = new File("/usr/bin/setsid");
        /** Kills a group when its input ends, as it does even if the JVM is killed outright. */
        private static final String GUARD = "read -r _; kill -s KILL -- \"-$0\" 2>/dev/null";

        private final String program;
        private final Process process;
        private final Process guard;
        private final Wire wire;
        private final Thread stderrCopier = daemon(this::copyStderr);
        private final Thread shutdownHook = new Thread(this::close);
        /** Why the bot was killed, if that was our doing. */
        private final AtomicReference<RuntimeException> killedFor = new AtomicReference<>();
        private boolean answered;

        Bot(List<String> command) {
            List<String> words = new ArrayList<>(command);
            program = locate(words.get(0));
            words.set(0, program);
            process = start(words);
            guard = SETSID.canExecute()
                    ? start(List.of("/bin/sh", "-c", GUARD, Long.toString(process.pid())))
                    : null;
            wire = new Wire(process.getInputStream(), process.getOutputStream());
            Runtime.getRuntime().addShutdownHook(shutdownHook);
            stderrCopier.start();
            // A child of a dead bot could hold its pipes open for ever.
            daemon(() -> {
                await(() -> process.waitFor());
                kill();
            }).start();
        }

        void tellTime(long millis) {
            wire.tellTime(millis);
        }

        void init(int[] baseLocations, int speed) {
            exchange(() -> wire.init(baseLocations, speed));
            answered = true;
        }

        int[] sendTroops(int[] bases, int[] troops) {
            return exchange(() -> wire.sendTroops(bases, troops));
        }

        /** For use inside a call, whose time counts. */
        void closeInBackground() {
            daemon(this::close).start();
        }

        /** Ends the bot and all that it started. A call still waiting for it is cancelled. */
        @Override
        public void close() {
            killedFor.compareAndSet(null, new CancellationException("the bot has been stopped"));
            kill();
            await(() -> stderrCopier.join(PATIENCE_MILLIS));
            try {
                Runtime.getRuntime().removeShutdownHook(shutdownHook);
            } catch (IllegalStateException shuttingDown) {
                // The hook is what is running.
            }
        }

        private <T> T exchange(Supplier<T> call) {
            try {
                return call.get();
            } catch (Wire.Broken | Forfeit failure) {
                RuntimeException cause = failure instanceof Forfeit ? failure : whyBroken();
                close();
                throw cause;
            }
        }

        private RuntimeException whyBroken() {
            await(() -> process.waitFor(PATIENCE_MILLIS, TimeUnit.MILLISECONDS));
            if (killedFor.get() != null) {
                return killedFor.get();
            }
            if (process.isAlive()) {
                return new Forfeit(program + " closed its input or output");
            }
            int status = process.exitValue();
            // The statuses by which setsid and wrapper scripts say that a program did not start.
            if (!answered && (status == 126 || status == 127)) {
                return cannotStart(program, program + ", or a program that it runs, "
                        + (status == 126 ? "cannot be executed" : "was not found"));
            }
            return new Forfeit(program + " exited with status " + status);
        }

        private void copyStderr() {
            byte[] chunk = new byte[8192];
            int room = STDERR_LIMIT_MIB << 20;
            try (InputStream stderr = process.getErrorStream()) {
                for (int length; (length = stderr.read(chunk)) >= 0; room -= length) {
                    System.err.write(chunk, 0, Math.min(length, room));
                    if (length > room) {
                        System.err.println();
                        killedFor.compareAndSet(null, new Forfeit(
                                program + " wrote over " + STDERR_LIMIT_MIB + " MiB to stderr"));
                        kill();
                        return;
                    }
                }
            } catch (IOException closed) {
                // The bot is gone, and so there is no more to copy.
            }
        }

        private synchronized void kill() {
            if (process.isAlive()) {
                List<ProcessHandle> family = process.descendants().collect(Collectors.toList());
                // Process.destroyForcibly would also discard what is left to read on stderr.
                process.toHandle().destroyForcibly();
                family.forEach(ProcessHandle::destroyForcibly);
            }
            if (guard != null) {
                try {
                    guard.getOutputStream().close();
                } catch (IOException gone) {
                    // The guard has already done its work.
                }
                await(() -> guard.waitFor(PATIENCE_MILLIS, TimeUnit.MILLISECONDS));
            }
            await(() -> process.waitFor(PATIENCE_MILLIS, TimeUnit.MILLISECONDS));
        }

        private static Process start(List<String> command) {
            List<String> words = new ArrayList<>(command);
            if (SETSID.canExecute()) {
                words.addAll(0, List.of(SETSID.getPath(), "--"));
            }
            try {
                return new ProcessBuilder(words).start();
            } catch (IOException failure) {
                throw cannotStart(command.get(0), failure.getMessage());
            }
        }

        /** A bare name means the executable file in the current folder, or else one on the PATH. */
        private static String locate(String program) {
            File file = new File(program);
            boolean here = file.getParent() == null && file.isFile() && file.canExecute();
            return here ? new File(".", program).getPath() : program;
        }

        /** Names the causes for which the system's own {@code reason} misleads. */
        private static CannotStart cannotStart(String program, String reason) {
            if (program.startsWith("~")) {
                return new CannotStart(program + ": only a shell expands ~, so give the full path");
            }
            if (hasCrLfShebang(program)) {
                return new CannotStart(program + " has CR LF line ends: save it with LF");
            }
            return new CannotStart(reason);
        }

        private static boolean hasCrLfShebang(String program) {
            try (InputStream file = new FileInputStream(program)) {
                return new String(file.readNBytes(LONGEST_SHEBANG), StandardCharsets.ISO_8859_1)
                        .matches("(?s)#![^\n]*\r\n.*");
            } catch (IOException unreadable) {
                return false;
            }
        }

        static Thread daemon(Runnable work) {
            Thread thread = new Thread(work);
            thread.setDaemon(true);
            return thread;
        }

        private interface Wait {
            void run() throws InterruptedException;
        }

        private static void await(Wait wait) {
            try {
                wait.run();
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** The tester's end of the protocol. It reads answers as strictly as the official tester. */
    static final class Wire {
        private static final int LONGEST_ANSWER_LINE = 1 << 16;
        private static final int LONGEST_QUOTE = 40;
        /** A message is sent as it is written, so the bot parses one chunk during the next. */
        private static final int CHUNK = 8192;
        private static final int LONGEST_NUMBER_LINE = "-2147483648\n".length();
        /** Each number below 1000 as a line in the low four bytes, and the line's length above. */
        private static final long[] SHORT_LINES = new long[1000];

        static {
            for (int number = 0; number < SHORT_LINES.length; number++) {
                String digits = Integer.toString(number);
                long line = '\n';
                for (int i = digits.length() - 1; i >= 0; i--) {
                    line = line << 8 | digits.charAt(i);
                }
                SHORT_LINES[number] = (digits.length() + 1L) << 32 | line;
            }
        }

        /** The other end has gone. */
        static final class Broken extends RuntimeException {
            private static final long serialVersionUID = 1;
        }

        private final InputStream answers;
        private final OutputStream messages;
        private final byte[] pending = new byte[CHUNK + LONGEST_NUMBER_LINE];
        private int pendingLength;
        private boolean afterCarriageReturn;

        Wire(InputStream answers, OutputStream messages) {
            this.answers = answers;
            this.messages = messages;
        }

        /** Puts the time left, which has no answer, ahead of the next message. */
        void tellTime(long millis) {
            writeLine("time ".concat(Long.toString(Math.max(millis, 0))));
        }

        String init(int[] baseLocations, int speed) {
            writeList(baseLocations);
            writeNumber(speed);
            flush();
            return readLine();
        }

        int[] sendTroops(int[] bases, int[] troops) {
            writeList(bases);
            writeList(troops);
            flush();
            int count = readNumber();
            if (count < 0 || count % 2 != 0 || count > bases.length) {
                throw new Forfeit("the answer's length is " + count
                        + ", not an even number from 0 to " + bases.length);
            }
            int[] orders = new int[count];
            for (int i = 0; i < count; i++) {
                orders[i] = readNumber();
            }
            return orders;
        }

        private void writeList(int[] values) {
            writeNumber(values.length);
            for (int value : values) {
                writeNumber(value);
            }
        }

        private void writeNumber(int number) {
            if (number >= 0 && number < SHORT_LINES.length) {
                long line = SHORT_LINES[number];
                for (int i = 0; i < 4; i++) {
                    pending[pendingLength + i] = (byte) (line >> 8 * i);
                }
                pendingLength += (int) (line >> 32);
            } else {
                writeLine(Integer.toString(number));
            }
            if (pendingLength >= CHUNK) {
                flush();
            }
        }

        private void writeLine(String text) {
            byte[] bytes = text.getBytes(StandardCharsets.US_ASCII);
            System.arraycopy(bytes, 0, pending, pendingLength, bytes.length);
            pendingLength += bytes.length;
            pending[pendingLength++] = '\n';
        }

        private void flush() {
            try {
                messages.write(pending, 0, pendingLength);
                messages.flush();
            } catch (IOException closed) {
                throw new Broken();
            } finally {
                pendingLength = 0;
            }
        }

        private int readNumber() {
            String line = readLine();
            try {
                return Integer.parseInt(line);
            } catch (NumberFormatException nonsense) {
                String start = line.substring(0, Math.min(line.length(), LONGEST_QUOTE));
                throw new Forfeit("the answer has \"" + start.replaceAll("[^ -~]", "?")
                        + "\" in place of an integer");
            }
        }

        /** As BufferedReader.readLine, but in bounded memory. */
        private String readLine() {
            StringBuilder line = new StringBuilder();
            while (line.length() <= LONGEST_ANSWER_LINE) {
                int next = readByte();
                boolean endOfCrLf = afterCarriageReturn && next == '\n';
                afterCarriageReturn = next == '\r';
                if (next < 0 && line.length() == 0) {
                    throw new Broken();
                } else if (next >= 0 && next != '\r' && next != '\n') {
                    line.append((char) next);
                } else if (!endOfCrLf) {
                    return line.toString();
                }
            }
            throw new Forfeit("the answer has a line of over " + LONGEST_ANSWER_LINE + " bytes");
        }

        private int readByte() {
            try {
                return answers.read();
            } catch (IOException closed) {
                throw new Broken();
            }
        }
    }
}
