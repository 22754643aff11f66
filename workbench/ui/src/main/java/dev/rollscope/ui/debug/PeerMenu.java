package dev.rollscope.ui.debug;

import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
import dev.rollscope.ui.widget.Nodes;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.control.MenuButton;

/** Picks the peer that the cursor is on. */
public final class PeerMenu {
    private PeerMenu() {}

    public static MenuButton create(MatchState state, String id, String prefix) {
        MenuButton menu = Nodes.menu(id);
        menu.textProperty()
                .bind(state.cursor().map(cursor -> prefix + cursor.peer().name()));
        state.cursor().map(Cursor::peerIndex).subscribe(peer -> menu.setGraphic(Nodes.peerDot(peer)));
        state.document().subscribe(document -> {
            List<String> names = document.match().peerNames();
            menu.getItems()
                    .setAll(IntStream.range(0, names.size())
                            .mapToObj(peer -> Nodes.peerItem(peer, names.get(peer), () -> state.focusPeer(peer)))
                            .toList());
        });
        return menu;
    }
}
