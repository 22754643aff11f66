package dev.rollscope.plugins.report.page;

import dev.rollscope.analysis.Divergence;
import dev.rollscope.analysis.MatchAnalysis;
import dev.rollscope.analysis.peer.Peer;
import dev.rollscope.plugins.report.html.HtmlBlocks;
import dev.rollscope.plugins.report.html.HtmlElement;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The peers that the page has room for, each with its colour. The odd ones are never left out. */
final class ReportPeerColors {
    private static final int SHOWN = 8;

    private final List<Peer> peers;

    ReportPeerColors(MatchAnalysis analysis) {
        List<String> odd = analysis.divergence().map(Divergence::odd).orElse(List.of());
        List<Peer> all = analysis.match().peers();
        Set<Peer> chosen = Stream.concat(
                        all.stream().filter(peer -> odd.contains(peer.name())).limit(SHOWN - 1),
                        all.stream().filter(peer -> !odd.contains(peer.name())))
                .limit(SHOWN)
                .collect(Collectors.toSet());
        peers = all.stream().filter(chosen::contains).toList();
    }

    List<Peer> peers() {
        return peers;
    }

    /** The CSS class of its colour, with the dot. */
    String color(Peer peer) {
        return ".peer" + peers.indexOf(peer);
    }

    HtmlElement label(String selector, Peer peer, String text) {
        return HtmlElement.element(selector, new HtmlElement("span.dot" + color(peer)))
                .text(HtmlBlocks.cut(text, 60));
    }
}
