package dev.rollscope.plugins.report.page;

import static dev.rollscope.plugins.report.html.HtmlElement.element;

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
record ReportPeerColors(List<Peer> peers) {
    private static final int SHOWN = 8;

    static ReportPeerColors of(MatchAnalysis analysis) {
        List<String> odd = analysis.divergence().map(Divergence::odd).orElse(List.of());
        List<Peer> all = analysis.match().peers();
        Stream<Peer> desynced =
                all.stream().filter(peer -> odd.contains(peer.name())).limit(SHOWN - 1);
        Stream<Peer> others = all.stream().filter(peer -> !odd.contains(peer.name()));
        Set<Peer> chosen = Stream.concat(desynced, others).limit(SHOWN).collect(Collectors.toSet());
        return new ReportPeerColors(all.stream().filter(chosen::contains).toList());
    }

    /** The CSS class of its colour, such as ".peer0". */
    String color(Peer peer) {
        return ".peer" + peers.indexOf(peer);
    }

    HtmlElement label(String selector, Peer peer, String text) {
        return element(selector, element("span.dot" + color(peer))).text(HtmlBlocks.cut(text, 60));
    }
}
