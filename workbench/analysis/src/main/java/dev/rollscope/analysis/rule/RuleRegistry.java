package dev.rollscope.analysis.rule;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.SkippedDiagnosisRule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.stream.Stream;

/** The rules in order of rank. One that cannot be loaded, or that throws, is reported and the rest carry on. */
public final class RuleRegistry {
    public static final RuleRegistry EMPTY = of(List.of());

    /** An unreadable class path fails on every attempt, so loading stops after this many failures. */
    private static final int MAX_BROKEN = 100;

    private record Entry(Rule rule, Declaration declaration) {}

    private final List<Entry> entries = new ArrayList<>();
    private final List<SkippedDiagnosisRule> broken = new ArrayList<>();

    private RuleRegistry(Iterator<? extends Rule> rules) {
        while (broken.size() < MAX_BROKEN) {
            try {
                if (!rules.hasNext()) {
                    break;
                }
                add(rules.next());
            } catch (ServiceConfigurationError | LinkageError e) {
                String cause = e.getCause() == null ? "" : " (" + e.getCause() + ")";
                broken.add(new SkippedDiagnosisRule(
                        "unknown", "A rule", "It could not be loaded: " + e.getMessage() + cause + ".", true));
            }
        }
        entries.sort(Comparator.comparingInt((Entry entry) -> entry.declaration.rank())
                .thenComparing(entry -> entry.declaration.id()));
    }

    public static RuleRegistry of(Iterable<? extends Rule> rules) {
        return new RuleRegistry(rules.iterator());
    }

    private void add(Rule rule) {
        String name = rule.getClass().getName();
        try {
            Declaration declaration = requireNonNull(rule.declaration(), "declaration");
            if (entries.stream().anyMatch(entry -> entry.declaration.id().equals(declaration.id()))) {
                broken.add(new SkippedDiagnosisRule(
                        name, name, "Another rule has the id " + declaration.id() + ".", true));
            } else {
                entries.add(new Entry(rule, declaration));
            }
        } catch (RuntimeException | AssertionError | LinkageError e) {
            broken.add(new SkippedDiagnosisRule(name, name, "It could not be loaded: " + e + ".", true));
        }
    }

    /** {@code checkCancelled} is called between rules, and throws to stop the work. */
    public Results diagnose(Inquiry inquiry, Runnable checkCancelled) {
        RuleRunner runner = new RuleRunner(inquiry);
        for (Entry entry : entries) {
            checkCancelled.run();
            runner.apply(entry.rule, entry.declaration);
        }
        // A rule that failed because its files were closed under it is not broken.
        checkCancelled.run();
        return runner.result();
    }

    /**
     * What the rules found in one match. Causes come most likely first; doubts say why a difference may be no desync.
     */
    public record Results(
            List<Cause> causes, List<Finding> findings, List<SkippedDiagnosisRule> notChecked, List<String> doubts) {
        public static final Results NONE = new Results(List.of(), List.of(), List.of(), List.of());
    }

    /** Runs the rules on one match, in order of rank, and collects their results. */
    private final class RuleRunner {
        private record Answer(Declaration rule, Lead lead) {}

        private final Inquiry inquiry;
        private final List<Answer> answers = new ArrayList<>();
        private final List<Finding> findings = new ArrayList<>();
        private final List<String> doubts = new ArrayList<>();
        private final List<SkippedDiagnosisRule> uncheckedCauses = new ArrayList<>();
        private final List<SkippedDiagnosisRule> uncheckedFindings = new ArrayList<>();
        private final List<SkippedDiagnosisRule> failures = new ArrayList<>(broken);
        private boolean proven;

        RuleRunner(Inquiry inquiry) {
            this.inquiry = inquiry;
        }

        void apply(Rule rule, Declaration declaration) {
            if (rule instanceof CauseRule && (proven || inquiry.divergence().isEmpty())) {
                return;
            }
            try {
                if (rule.concerns(inquiry)) {
                    unmet(declaration.needs())
                            .or(() -> run(rule, declaration) ? Optional.empty() : unmet(declaration.wants()))
                            .map(reason ->
                                    new SkippedDiagnosisRule(declaration.id(), declaration.title(), reason, false))
                            .ifPresent((rule instanceof CauseRule ? uncheckedCauses : uncheckedFindings)::add);
                }
            } catch (RuntimeException | AssertionError | StackOverflowError | LinkageError e) {
                failures.add(new SkippedDiagnosisRule(
                        declaration.id(), declaration.title(), "The rule failed: " + e + ".", true));
            }
        }

        private Optional<String> unmet(List<Need> needs) {
            return needs.stream()
                    .flatMap(need -> need.unmetBy(inquiry).stream())
                    .findFirst();
        }

        /** Returns whether the rule found anything. */
        private boolean run(Rule rule, Declaration declaration) {
            if (rule instanceof FindingRule finder) {
                if (inquiry.divergence().isPresent()) {
                    finder.doubtAboutDesync(inquiry).ifPresent(doubts::add);
                }
                return findings.addAll(List.copyOf(finder.find(inquiry)));
            }
            Optional<Lead> lead = ((CauseRule) rule).explain(inquiry).map(found -> withObjections(found, declaration));
            lead.ifPresent(found -> {
                answers.add(new Answer(declaration, found));
                proven = found.strength() == Lead.Strength.PROVEN;
            });
            return lead.isPresent();
        }

        private Lead withObjections(Lead lead, Declaration cause) {
            if (lead.strength() != Lead.Strength.PROVEN) {
                return lead;
            }
            List<Evidence> objections = entries.stream()
                    .flatMap(entry -> entry.rule instanceof FindingRule rule ? Stream.of(rule) : Stream.empty())
                    .filter(rule -> rule.concerns(inquiry))
                    .flatMap(rule -> rule.objectionTo(cause.id(), inquiry).stream())
                    .toList();
            List<Evidence> evidence =
                    Stream.concat(lead.evidence().stream(), objections.stream()).toList();
            return objections.isEmpty()
                    ? lead
                    : new Lead(Lead.Strength.SUSPECTED, lead.gist(), lead.summary(), evidence, lead.next());
        }

        /** A proven cause is the only one reported, and cause rules that lacked data are then not listed. */
        Results result() {
            if (!doubts.isEmpty()) {
                return new Results(List.of(), List.copyOf(findings), failures, List.copyOf(doubts));
            }
            List<Cause> causes = answers.stream()
                    .sorted(Comparator.comparing(answer -> answer.lead.strength()))
                    .limit(proven ? 1 : answers.size())
                    .map(answer -> answer.lead.toCause(answer.rule))
                    .toList();
            List<SkippedDiagnosisRule> notChecked = new ArrayList<>(failures);
            notChecked.addAll(proven ? List.of() : uncheckedCauses);
            notChecked.addAll(uncheckedFindings);
            return new Results(causes, List.copyOf(findings), List.copyOf(notChecked), List.of());
        }
    }
}
