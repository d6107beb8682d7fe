/** The real binary, which the property {@code wargame.binary} names. */
public final class WargameTest {
    private WargameTest() {}

    public static void theBridgePlaysTheSameLegalGameAsTheTester() throws Exception {
        Tests.equal(score("-novis"), score("-bridge"));
    }

    private static double score(String mode) throws Exception {
        String command = "\"" + System.getProperty("wargame.binary") + "\" --work 5";
        Run run = Run.tester(mode, "-exec", command, "-seed", "3", "-budget", "600");
        Tests.check(run.score() > 0 && !run.stderr.contains("WARNING"), run.stdout + run.stderr);
        return run.score();
    }
}
