package dev.rollscope.ui.debug.panels.statediff;

import dev.rollscope.analysis.compare.FrameAgreement;
import dev.rollscope.analysis.compare.ProbeComparison;
import dev.rollscope.analysis.text.NumberFormatter;
import dev.rollscope.model.Feature;
import dev.rollscope.model.Hash;
import dev.rollscope.ui.debug.panels.RowHighlight;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The state diff's rows for the game's hash and its probes. */
record HashDiffRows(DiffSides diff) {
    private static final int FEW_PROBES = 12;

    List<DiffRow> hash() {
        if (diff.sides().stream().noneMatch(side -> side.peer().recording().holds(Feature.HASHES))) {
            return List.of();
        }
        RowHighlight highlight = RowHighlight.of(
                diff.counting().compare().hashes() == FrameAgreement.DIFFERS,
                diff.all().compare().hashes() == FrameAgreement.DIFFERS);
        return List.of(DiffRow.of(
                "hash",
                Optional.empty(),
                diff.cells(side -> cell(diff.sides().get(side).hash())),
                highlight,
                highlight == RowHighlight.PLAIN ? "" : "≠"));
    }

    List<DiffRow> probes(boolean everything) {
        List<ProbeComparison.Row> probes = diff.mode() == StateDiffMode.PREVIOUS || diff.mode() == StateDiffMode.RESTORE
                ? List.of()
                : ProbeComparison.of(diff.sides()).rows();
        if (probes.isEmpty()) {
            return List.of();
        }
        // A few that agree show how far the frame got. Hundreds would bury the one that differs.
        boolean all = everything || probes.size() <= FEW_PROBES;
        List<DiffRow> rows = new ArrayList<>(List.of(DiffRow.section(
                all ? "Probes inside the frame" : "Probes that differ, of " + NumberFormatter.whole(probes.size()))));
        boolean fault = probes.stream().anyMatch(ProbeComparison.Row::differs)
                && ProbeComparison.of(diff.counting().sides()).firstDiffering().isPresent();
        boolean seen = false;
        for (ProbeComparison.Row probe : probes.stream()
                .filter(row -> all || row.differs())
                .limit(StateDiffTableModel.MAX_ROWS)
                .toList()) {
            rows.add(DiffRow.of(
                    probe.name(),
                    Optional.empty(),
                    diff.cells(side -> cell(probe.hashes().get(side))),
                    RowHighlight.of(fault && probe.differs(), probe.differs()),
                    !probe.differs() ? "" : seen ? "≠" : "first"));
            seen |= probe.differs();
        }
        return rows;
    }

    private static DiffRow.Cell cell(@Nullable Hash hash) {
        return hash == null ? DiffRow.Cell.plain("–") : DiffRow.Cell.verbatim(hash.text());
    }
}
