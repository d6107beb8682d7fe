/** The contest server's one service to a Java solution, on the clock of the current game. */
public final class Server {
    static volatile Clock clock;

    private Server() {}

    /** The milliseconds left as of the start of the current call. The contest passes 0. */
    public static int getRemainingTime(int unused) {
        if (clock == null) {
            throw new IllegalStateException("tester.jar is not timing this game");
        }
        return (int) clock.millisLeftAtCallStart();
    }
}
