package dev.rollscope.plugins.network.replication.check;

import dev.rollscope.analysis.Finding;
import dev.rollscope.analysis.rule.Declaration;
import dev.rollscope.analysis.rule.FindingRule;
import dev.rollscope.analysis.rule.Inquiry;
import dev.rollscope.analysis.rule.Need;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.plugins.network.replication.FailedReplicationUpdates;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The rules that report replication faults, and the replication checks that could not be made, as findings. */
public final class ReplicationFindingRules {
    private static final int RANK = 500;
    private static final int LISTED_OF_A_KIND = 5;

    private ReplicationFindingRules() {}

    private static ReplicationReport in(Inquiry inquiry) {
        return inquiry.shared(ReplicationReport.class, asked -> ReplicationReport.of(asked.match()));
    }

    /** Reports the faults. Each outcome has its own finding id, such as {@code update-lost}. */
    public static final class Faults implements FindingRule {
        @Override
        public Declaration declaration() {
            return new Declaration("replication", "Replicated attributes", RANK);
        }

        @Override
        public List<Finding> find(Inquiry inquiry) {
            return in(inquiry).faults().stream()
                    .collect(Collectors.groupingBy(
                            FailedReplicationUpdates::outcome, LinkedHashMap::new, Collectors.toList()))
                    .values()
                    .stream()
                    .flatMap(kind -> IntStream.range(0, Math.min(kind.size(), LISTED_OF_A_KIND))
                            .mapToObj(at -> finding(
                                    kind.get(at), at == LISTED_OF_A_KIND - 1 ? kind.size() - LISTED_OF_A_KIND : 0)))
                    .toList();
        }

        private static Finding finding(FailedReplicationUpdates fault, int unlisted) {
            String more = " The Network view lists " + NumberFormatter.whole(unlisted) + " more like this.";
            return new Finding(
                    "update-" + fault.outcome().name().toLowerCase(Locale.ROOT).replace('_', '-'),
                    fault.title(),
                    fault.detail() + (unlisted == 0 ? "" : more),
                    OptionalLong.of(fault.frame()),
                    fault.attribute().parsed().orElse(null));
        }
    }

    /**
     * Reports what could not be checked. It is a separate rule, so that this is reported even when faults are found.
     */
    public static final class Coverage implements FindingRule {
        @Override
        public Declaration declaration() {
            Need everything = inquiry ->
                    Optional.of(String.join(" ", in(inquiry).unchecked())).filter(text -> !text.isEmpty());
            return new Declaration("replication-coverage", "Replicated attributes", RANK, everything);
        }

        @Override
        public List<Finding> find(Inquiry inquiry) {
            return List.of();
        }
    }
}
