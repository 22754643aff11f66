package dev.rollscope.analysis.rule;

import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.Evidence;
import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.UncheckedRule;
import dev.rollscope.analysis.rule.RuleRegistry.Results;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the rules on one match, in order of rank, and collects their results. */
final class RuleRunner {
    private record Answer(Declaration rule, Lead lead) {}

    private final Inquiry inquiry;
    private final List<Answer> answers = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private final List<String> doubts = new ArrayList<>();
    private final List<UncheckedRule> uncheckedCauses = new ArrayList<>();
    private final List<UncheckedRule> uncheckedFindings = new ArrayList<>();
    private final List<UncheckedRule> failures;
    private final List<FindingRule> objectors;
    private boolean proven;

    RuleRunner(Inquiry inquiry, List<UncheckedRule> broken, List<FindingRule> objectors) {
        this.objectors = objectors;
        this.inquiry = inquiry;
        this.failures = new ArrayList<>(broken);
    }

    void apply(Rule rule, Declaration declaration) {
        if (rule instanceof CauseRule && (proven || inquiry.divergence().isEmpty())) {
            return;
        }
        try {
            if (rule.concerns(inquiry)) {
                unmet(declaration.needs())
                        .or(() -> run(rule, declaration) ? Optional.empty() : unmet(declaration.wants()))
                        .map(reason -> new UncheckedRule(declaration.id(), declaration.title(), reason, false))
                        .ifPresent((rule instanceof CauseRule ? uncheckedCauses : uncheckedFindings)::add);
            }
        } catch (RuntimeException | AssertionError | StackOverflowError | LinkageError e) {
            failures.add(new UncheckedRule(declaration.id(), declaration.title(), "The rule failed: " + e + ".", true));
        }
    }

    private Optional<String> unmet(List<Need> needs) {
        return needs.stream().flatMap(need -> need.unmetBy(inquiry).stream()).findFirst();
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
        List<Evidence> objections = objectors.stream()
                .filter(rule -> rule.concerns(inquiry))
                .flatMap(rule -> rule.objectionTo(cause.id(), inquiry).stream())
                .toList();
        return objections.isEmpty()
                ? lead
                : new Lead(
                        Lead.Strength.SUSPECTED,
                        lead.gist(),
                        lead.summary(),
                        Stream.concat(lead.evidence().stream(), objections.stream())
                                .toList(),
                        lead.next());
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
        List<UncheckedRule> notChecked = Stream.of(
                        failures, proven ? List.<UncheckedRule>of() : uncheckedCauses, uncheckedFindings)
                .flatMap(List::stream)
                .toList();
        return new Results(causes, List.copyOf(findings), notChecked, List.of());
    }
}
