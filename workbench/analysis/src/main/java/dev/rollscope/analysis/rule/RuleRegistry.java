package dev.rollscope.analysis.rule;

import static java.util.Objects.requireNonNull;

import dev.rollscope.analysis.Cause;
import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.UncheckedRule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** The rules in order of rank. One that cannot be loaded, or that throws, is reported and the rest carry on. */
public final class RuleRegistry {
    public static final RuleRegistry EMPTY = of(List.of());

    /** An unreadable class path fails on every attempt, so loading stops after this many failures. */
    private static final int MAX_BROKEN = 100;

    private record Entry(Rule rule, Declaration declaration) {}

    private final List<Entry> entries = new ArrayList<>();
    private final List<UncheckedRule> broken = new ArrayList<>();

    private RuleRegistry(Iterator<? extends Rule> rules) {
        while (broken.size() < MAX_BROKEN) {
            try {
                if (!rules.hasNext()) {
                    break;
                }
                add(rules.next());
            } catch (ServiceConfigurationError | LinkageError e) {
                String cause = e.getCause() == null ? "" : " (" + e.getCause() + ")";
                broken.add(new UncheckedRule(
                        "unknown", "A rule", "It could not be loaded: " + e.getMessage() + cause + ".", true));
            }
        }
        entries.sort(Comparator.comparingInt((Entry entry) -> entry.declaration.rank())
                .thenComparing(entry -> entry.declaration.id()));
    }

    /** With the rules on the class path. */
    public static RuleRegistry load() {
        return of(ServiceLoader.load(Rule.class));
    }

    public static RuleRegistry of(Iterable<? extends Rule> rules) {
        return new RuleRegistry(rules.iterator());
    }

    private void add(Rule rule) {
        String name = rule.getClass().getName();
        try {
            Declaration declaration = requireNonNull(rule.declaration(), "declaration");
            if (entries.stream().anyMatch(entry -> entry.declaration.id().equals(declaration.id()))) {
                broken.add(new UncheckedRule(name, name, "Another rule has the id " + declaration.id() + ".", true));
            } else {
                entries.add(new Entry(rule, declaration));
            }
        } catch (RuntimeException | AssertionError | LinkageError e) {
            broken.add(new UncheckedRule(name, name, "It could not be loaded: " + e + ".", true));
        }
    }

    /** {@code checkCancelled} is called between rules, and throws to stop the work. */
    public Results diagnose(Inquiry inquiry, Runnable checkCancelled) {
        RuleRunner runner = new RuleRunner(
                inquiry,
                broken,
                entries.stream()
                        .map(Entry::rule)
                        .filter(FindingRule.class::isInstance)
                        .map(FindingRule.class::cast)
                        .toList());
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
            List<Cause> causes, List<Finding> findings, List<UncheckedRule> notChecked, List<String> doubts) {
        public static final Results NONE = new Results(List.of(), List.of(), List.of(), List.of());
    }
}
