package dev.storefront.lab.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.storefront.lab.result.Run;
import dev.storefront.lab.result.SampleRun;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RankingTest {
    @Test
    void ranksSeparatedRowsAndShowsCachedTargetApart() {
        Ranking ranking = createRanking(
                createRepeats("java", 99, 100, 101),
                createRepeats("go", 380, 400, 421.05),
                createRepeats("rust", 198, 200, 202.02));

        assertThat(ranking.headline()).isEqualTo("rust uses the least CPU per request.");
        assertThat(ranking.headings()).endsWith("CPU ÷ rust");
        assertThat(formatRows(ranking))
                .containsExactly(
                        "1 | rust | 200 (195 to 205) | 1.00×",
                        "2 | go | 400 (352 to 454) | 2.00×",
                        "– | java | 100.0 (97.5 to 103) | 0.50×");
    }

    @Test
    void ranksAllRowsIfNoneIsSameWork() {
        Ranking ranking =
                createRanking(createRepeats("java", 380, 400, 421.05), createRepeats("java-young", 198, 200, 202.02));

        assertThat(ranking.headline()).isEqualTo("java-young uses the least CPU per request.");
        assertThat(ranking.rows()).allMatch(Ranking.Row::likeForLike);
        assertThat(formatRows(ranking))
                .containsExactly("1 | java-young | 200 (195 to 205) | 1.00×", "2 | java | 400 (352 to 454) | 2.00×");
    }

    @Test
    void rowsThatTestCannotSeparateTie() {
        Ranking ranking = createRanking(createRepeats("go", 199, 209, 219), createRepeats("rust", 183, 193, 203));

        assertThat(ranking.headline()).isEqualTo("rust and go tie for the least CPU per request.");
        assertThat(listRanks(ranking)).containsExactly("1–2 (tie)", "1–2 (tie)");
    }

    @Test
    void tiesAreNotTransitive() {
        assertThat(listRanks(createRanking(
                        createRepeats("rust", 99, 100, 101),
                        createRepeats("go", 80, 110, 150),
                        createRepeats("python", 119, 120, 121))))
                .containsExactly("1–2 (tie)", "1–3 (tie)", "2–3 (tie)");
    }

    @Test
    void singleRepeatProducesNoWinner() {
        Ranking ranking = createRanking(createRepeats("rust", 193), createRepeats("go", 209));

        assertThat(ranking.headline()).isEqualTo("Inconclusive: one repeat cannot rank the stacks.");
        assertThat(listRanks(ranking)).containsOnly("– (inconclusive)");
    }

    @Test
    void unrepeatedLowestRowPreventsWinner() {
        assertThat(createRanking(
                                createRepeats("rust", 50),
                                createRepeats("go", 199, 200, 201),
                                createRepeats("python", 899, 900, 901))
                        .headline())
                .startsWith("Inconclusive")
                .endsWith("Too few repeats: rust.");
    }

    @Test
    void oneDisqualifiedRepeatRemovesRankAndCost() {
        Ranking ranking = createRanking(
                createRepeats("flaky", 10, 11),
                List.of(SampleRun.create(run -> {
                    run.target = "flaky";
                    run.failed = 4800;
                })),
                createRepeats("go", 399, 400, 401),
                createRepeats("rust", 199, 200, 201));

        assertThat(ranking.headline()).isEqualTo("rust uses the least CPU per request. Disqualified: flaky.");
        assertThat(formatRows(ranking)).endsWith("– | flaky | – | –");
        assertThat(ranking.rows().getLast().marks()).containsExactly("disqualified");
        assertThat(ranking.rows().getLast().costInput()).isNull();
    }

    private static List<Run> createRepeats(String target, double... microsPerRequest) {
        return IntStream.range(0, microsPerRequest.length)
                .mapToObj(index -> SampleRun.createWithCpuCost(target, microsPerRequest[index], index + 1))
                .toList();
    }

    @SafeVarargs
    @SuppressWarnings("varargs")
    private static Ranking createRanking(List<Run>... runs) {
        return SampleReport.create(Stream.of(runs).flatMap(List::stream).toArray(Run[]::new))
                .sections()
                .getFirst()
                .ranking();
    }

    private static Stream<String> listRanks(Ranking ranking) {
        return ranking.rows().stream().map(row -> row.cells().getFirst().format());
    }

    private static Stream<String> formatRows(Ranking ranking) {
        return ranking.rows().stream()
                .map(row -> String.join(
                        " | ", row.cells().stream().map(Cell::format).toList()));
    }
}
