import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;

/** The referee against the recorded output of the official tester. */
public final class OfficialTest {
    private static final Path DATA = Path.of("../tests/official");
    private static final Pattern NUMBER = Pattern.compile("-?[0-9.]+");

    private OfficialTest() {}

    public static void sixtyMapsMatch() throws IOException {
        List<String> lines = Files.readAllLines(DATA.resolve("maps.jsonl"));
        Tests.equal(60, lines.size());
        for (String line : lines) {
            List<String> numbers = NUMBER.matcher(line).results()
                    .map(number -> number.group()).collect(Collectors.toList());
            Tests.equal(
                    numbers.stream().skip(1).map(Double::valueOf).collect(Collectors.toList()),
                    numbersOf(referee(numbers.get(0))));
        }
    }

    public static void aThousandScoresMatch() throws IOException {
        List<String> rows = Files.readAllLines(DATA.resolve("scores.csv"));
        Tests.equal("seed,idle,drummer", rows.remove(0));
        Tests.equal(500, rows.size());
        for (String row : rows) {
            String[] cells = row.split(",");
            Tests.equal(
                    List.of(cells[0], Double.valueOf(cells[1]), Double.valueOf(cells[2])),
                    List.of(cells[0], referee(cells[0]).play(Player.IDLE),
                            referee(cells[0]).play(Drummer.player())));
        }
    }

    public static void fourTranscriptsMatch() throws IOException {
        for (String seed : List.of("1", "2", "21", "25")) {
            ByteArrayInputStream answers = new ByteArrayInputStream(transcript(seed, "out"));
            ByteArrayOutputStream messages = new ByteArrayOutputStream();
            AbstractWars.Wire wire = new AbstractWars.Wire(answers, messages);
            double score = referee(seed).play(new Player(wire::init, wire::sendTroops, () -> {}));
            Tests.equal(-1, Arrays.mismatch(transcript(seed, "in"), messages.toByteArray()));
            Tests.equal(0, answers.available());
            Tests.equal(referee(seed).play(Drummer.player()), score);
        }
    }

    public static void aRecordedGameReplaysThroughAProcess() throws Exception {
        Mock mock = new Mock("cat answers & cat >/dev/null");
        Files.write(mock.directory.resolve("answers"), transcript("21", "out"));
        double expected = referee("21").play(Drummer.player());
        Tests.equal(expected, mock.play("-seed", "21").score());
        Tests.equal(expected, mock.play("-seed", "21", "-bridge").score());
    }

    static Referee referee(String seed) {
        return new Referee(new Seed(seed), remark -> {});
    }

    /** In the order of a line of maps.jsonl, after the seed. */
    private static List<Double> numbersOf(Referee referee) {
        List<Number> numbers = new ArrayList<>(List.of(referee.speed));
        for (Opponent opponent : referee.opponents) {
            numbers.addAll(List.of(
                    referee.powers[opponent.player], opponent.threshold, opponent.locality));
        }
        for (Base base : referee.bases) {
            numbers.addAll(List.of(base.x, base.y, base.owner, base.units, base.growth));
        }
        return numbers.stream().map(Number::doubleValue).collect(Collectors.toList());
    }

    private static byte[] transcript(String seed, String direction) throws IOException {
        Path file = DATA.resolve("transcripts/seed-" + seed + "." + direction + ".gz");
        try (InputStream bytes = new GZIPInputStream(Files.newInputStream(file))) {
            return bytes.readAllBytes();
        }
    }
}
