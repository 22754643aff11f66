package dev.rollscope.ui.debug;

import dev.rollscope.analysis.compare.Agreement;
import dev.rollscope.analysis.compare.Probes;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Hash;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The state diff's rows for the game's hash and its probes. */
record HashRows(DiffSides diff) {
    private static final int FEW_PROBES = 12;

    List<DiffRow> hash() {
        if (diff.sides().stream().noneMatch(side -> side.peer().recording().holds(Feature.HASHES))) {
            return List.of();
        }
        Tone tone = Tone.of(
                diff.counting().judge().hashes() == Agreement.DIFFERS,
                diff.all().judge().hashes() == Agreement.DIFFERS);
        return List.of(DiffRow.of(
                "hash",
                Optional.empty(),
                diff.cells(side -> cell(diff.sides().get(side).hash())),
                tone,
                tone == Tone.PLAIN ? "" : "≠"));
    }

    List<DiffRow> probes(boolean everything) {
        List<Probes.Row> probes = diff.mode() == DiffMode.PREVIOUS || diff.mode() == DiffMode.RESTORE
                ? List.of()
                : Probes.of(diff.sides()).rows();
        if (probes.isEmpty()) {
            return List.of();
        }
        // A few that agree show how far the frame got. Hundreds would bury the one that differs.
        boolean all = everything || probes.size() <= FEW_PROBES;
        List<DiffRow> rows = new ArrayList<>(List.of(DiffRow.section(
                all ? "Probes inside the frame" : "Probes that differ, of " + Words.number(probes.size()))));
        boolean fault = probes.stream().anyMatch(Probes.Row::differs)
                && Probes.of(diff.counting().sides()).firstDiffering().isPresent();
        boolean seen = false;
        for (Probes.Row probe : probes.stream()
                .filter(row -> all || row.differs())
                .limit(DiffTable.MAX_ROWS)
                .toList()) {
            rows.add(DiffRow.of(
                    probe.name(),
                    Optional.empty(),
                    diff.cells(side -> cell(probe.hashes().get(side))),
                    Tone.of(fault && probe.differs(), probe.differs()),
                    !probe.differs() ? "" : seen ? "≠" : "first"));
            seen |= probe.differs();
        }
        return rows;
    }

    private static DiffRow.Cell cell(@Nullable Hash hash) {
        return hash == null ? DiffRow.Cell.plain("–") : DiffRow.Cell.verbatim(hash.text());
    }
}
