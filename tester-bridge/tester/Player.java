import java.util.function.BinaryOperator;
import java.util.function.ObjIntConsumer;

/** Player 0 as the referee sees it: the contest's two calls, and a way to end it. */
final class Player implements AutoCloseable {
    static final Player IDLE = new Player((locations, speed) -> {}, (b, t) -> new int[0], () -> {});

    private final ObjIntConsumer<int[]> init;
    private final BinaryOperator<int[]> sendTroops;
    private final Runnable close;

    Player(ObjIntConsumer<int[]> init, BinaryOperator<int[]> sendTroops, Runnable close) {
        this.init = init;
        this.sendTroops = sendTroops;
        this.close = close;
    }

    /** A process that is spoken to exactly as by the official tester. */
    static Player of(AbstractWars.Bot bot) {
        return new Player(bot::init, bot::sendTroops, bot::close);
    }

    static Player of(AbstractWars bridge) {
        return new Player(bridge::init, bridge::sendTroops, bridge::close);
    }

    void init(int[] baseLocations, int speed) {
        init.accept(baseLocations, speed);
    }

    /** Returns {@code from to from to ...}, with at most as many orders as there are bases. */
    int[] sendTroops(int[] bases, int[] troops) {
        return sendTroops.apply(bases, troops);
    }

    @Override
    public void close() {
        close.run();
    }
}
