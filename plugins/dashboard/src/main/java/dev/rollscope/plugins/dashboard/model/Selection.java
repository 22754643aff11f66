package dev.rollscope.plugins.dashboard.model;

import dev.rollscope.analysis.peer.Frames;
import dev.rollscope.analysis.performance.Budget;
import dev.rollscope.analysis.performance.Figure;
import dev.rollscope.analysis.performance.Profiles;
import dev.rollscope.analysis.performance.Scoreboard;
import dev.rollscope.analysis.text.Words;
import dev.rollscope.model.FrameRange;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The figures of the chosen peers over the chosen frames.
 *
 * @param peers by their place in the match, as {@code board} has them
 * @param match the figures of every peer, against which a budget is checked
 * @param sparklines each tile's large figure over equal parts of the frames; NaN where it is not known
 */
public record Selection(
        Curves curves,
        List<Integer> peers,
        Optional<FrameRange> range,
        Scoreboard match,
        Scoreboard board,
        Map<Topic, double[]> sparklines) {

    private static final int SPARKS = 30;

    /** Of every peer, unless one has the name. */
    public static Selection of(Curves curves, String peerName, Optional<FrameRange> range) {
        Profiles profiles = curves.profiles();
        int named = profiles.match().peerNames().indexOf(peerName);
        List<Integer> peers = named >= 0
                ? List.of(named)
                : IntStream.range(0, profiles.all().size()).boxed().toList();
        Scoreboard match = range.map(profiles::score).orElse(curves.whole());
        Scoreboard board = new Scoreboard(
                match.match(), peers.stream().map(match.peers()::get).toList());
        Map<Topic, double[]> sparklines = new EnumMap<>(Topic.class);
        for (Topic topic : Topic.values()) {
            Figure figure = topic.lead(board);
            int peer = profiles.match().peerNames().indexOf(topic.worst(board).peer());
            sparklines.put(topic, sparkline(profiles, figure, peer, range.orElse(FrameRange.ALL)));
        }
        return new Selection(curves, peers, range, match, board, sparklines);
    }

    private static double[] sparkline(Profiles profiles, Figure figure, int peer, FrameRange range) {
        Frames frames = profiles.all().get(peer).frames().within(range);
        long parts = Math.min(SPARKS, frames.size());
        return LongStream.range(0, parts)
                .mapToObj(part -> new FrameRange(
                        frames.at((int) (part * frames.size() / parts)),
                        frames.at((int) ((part + 1) * frames.size() / parts) - 1)))
                .mapToDouble(part -> profiles.measure(figure, peer, part).orNaN())
                .toArray();
    }

    /** " on bob"; nothing where there is one peer to speak of. */
    public String onPeer(int peer) {
        return peers.size() == 1
                ? ""
                : " on " + Words.peer(match.peers().get(peer).peer());
    }

    public int indexOf(String peerName) {
        return curves.profiles().match().peerNames().indexOf(peerName);
    }

    /** The worst first. */
    public List<Budget.Check> checks(Budget budget) {
        return budget.check(match).stream()
                .filter(check -> peers.contains(indexOf(check.card().peer())))
                .toList();
    }

    /** The check that decides how a tile stands, if the budget limits any of its figures. */
    public Optional<Budget.Check> worstCheck(Budget budget, Topic topic) {
        return checks(budget).stream()
                .filter(check -> topic.figures().contains(check.figure()))
                .findFirst();
    }
}
