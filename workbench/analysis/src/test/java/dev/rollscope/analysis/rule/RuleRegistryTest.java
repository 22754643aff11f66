package dev.rollscope.analysis.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.LogTestBase;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.SkippedDiagnosisRule;
import dev.rollscope.analysis.rule.RuleRegistry.Results;
import dev.rollscope.model.Feature;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RuleRegistryTest extends LogTestBase {
    private record Stub(Declaration declaration, Supplier<Optional<Lead>> answer) implements CauseRule {
        @Override
        public Optional<Lead> explain(Inquiry inquiry) {
            return answer.get();
        }
    }

    private static Rule says(String id, int rank, Lead.Strength strength, Need... needs) {
        return new Stub(
                new Declaration(id, id, rank, needs), () -> Optional.of(new Lead(strength, "", "", List.of(), "")));
    }

    @BeforeEach
    void desync() {
        logs.add("ann", pass(0, "'hash':1")).add("bob", pass(0, "'hash':2"));
    }

    private Results diagnose(RuleRegistry rules) {
        MatchAnalysis analysis = analysis();
        return rules.diagnose(new Inquiry(analysis.comparison(), analysis.verdict(), List.of()), () -> {});
    }

    private Results diagnose(Rule... rules) {
        return diagnose(RuleRegistry.of(List.of(rules)));
    }

    @Test
    void causesComeByRankAndFaintOnesLast() {
        assertThat(diagnose(
                                says("c", 3, Lead.Strength.SUSPECTED),
                                says("a", 1, Lead.Strength.FAINT),
                                says("b", 2, Lead.Strength.SUSPECTED))
                        .causes())
                .extracting(Cause::id)
                .containsExactly("b", "c", "a");
    }

    @Test
    void theFirstProvenCauseStandsAlone() {
        assertThat(diagnose(
                                says("a", 1, Lead.Strength.SUSPECTED),
                                says("b", 2, Lead.Strength.PROVEN),
                                says("c", 3, Lead.Strength.PROVEN))
                        .causes())
                .extracting(Cause::id)
                .containsExactly("b");
    }

    @Test
    void aRuleThatLacksItsDataIsNotRunAndSaysWhatToLog() {
        Need probes = Need.logged(Feature.PROBES, "probes");
        Results results = diagnose(
                says("a", 1, Lead.Strength.PROVEN, probes),
                new Stub(new Declaration("b", "b", 2).wanting(probes), Optional::empty));
        assertThat(results.causes()).isEmpty();
        assertThat(results.notChecked())
                .extracting(rule -> rule.id() + ": " + rule.reason())
                .containsExactly(
                        "a: The logs hold no probes. Log `probes` on each pass.",
                        "b: The logs hold no probes. Log `probes` on each pass.");
    }

    @Test
    void brokenRulesAreReportedAndTheRestCarryOn() {
        Rule throwing = new Stub(new Declaration("a", "a", 1), () -> {
            throw new IllegalStateException("no luck");
        });
        Results results = diagnose(
                throwing,
                new Stub(null, Optional::empty),
                says("b", 2, Lead.Strength.PROVEN),
                says("b", 0, Lead.Strength.FAINT));
        assertThat(results.causes()).extracting(Cause::id).containsExactly("b");
        assertThat(results.notChecked())
                .hasSize(3)
                .allMatch(SkippedDiagnosisRule::failed)
                .last()
                .asString()
                .contains("no luck");
    }

    @Test
    void soIsAProviderThatIsNotThere(@TempDir Path jar) throws IOException {
        Path services = Files.createDirectories(jar.resolve("META-INF/services"));
        Files.writeString(services.resolve(Rule.class.getName()), "com.example.Gone\n" + Sound.class.getName());
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {jar.toUri().toURL()}, getClass().getClassLoader())) {
            Results results = diagnose(RuleRegistry.of(ServiceLoader.load(Rule.class, loader)));
            assertThat(results.notChecked()).singleElement().asString().contains("com.example.Gone");
            assertThat(results.findings()).extracting(Finding::id).containsExactly("sound");
        }
    }

    public static final class Sound implements FindingRule {
        @Override
        public Declaration declaration() {
            return new Declaration("sound", "Sound", 1);
        }

        @Override
        public List<Finding> find(Inquiry inquiry) {
            return List.of(declaration().finding("Here", "", 0, null));
        }
    }
}
