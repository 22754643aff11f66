package dev.rollscope.ui.widget;

import dev.rollscope.ui.state.Cursor;
import dev.rollscope.ui.state.MatchState;
import java.util.List;
import java.util.stream.IntStream;
import javafx.scene.control.MenuButton;

/** Picks the peer that the cursor is on. */
public final class PeerPickerMenu {
    private PeerPickerMenu() {}

    public static MenuButton create(MatchState state, String id, String prefix) {
        MenuButton menu = UiFactory.menu(id);
        menu.textProperty()
                .bind(state.cursor().map(cursor -> prefix + cursor.peer().name()));
        state.cursor().map(Cursor::peerIndex).subscribe(peer -> menu.setGraphic(UiFactory.peerDot(peer)));
        state.document().subscribe(document -> {
            List<String> names = document.match().peerNames();
            menu.getItems()
                    .setAll(IntStream.range(0, names.size())
                            .mapToObj(peer -> UiFactory.peerItem(peer, names.get(peer), () -> state.focusPeer(peer)))
                            .toList());
        });
        return menu;
    }
}
