package dev.rollscope.plugins.match.entities;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollscope.analysis.match.Match;
import dev.rollscope.plugins.match.MatchLogFixture;
import dev.rollscope.plugins.match.scene.MatchAsSeenByPeer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EntityFinderTest {
    @RegisterExtension
    final MatchLogFixture logs = new MatchLogFixture();

    private FrameEntities entities(String state, CustomPositionPaths... customPositions) throws Exception {
        Match match = logs.open(
                MatchLogFixture.HEADER, "{'frame':0,'inputs':{'0':0,'1':{'/root/Red':{}}},'state':" + state + "}");
        return MatchAsSeenByPeer.of(match, match.peers().getFirst(), List.of(customPositions), Map.of(), null)
                .entitiesAfter(0);
    }

    private static String placed(FrameEntities entities) {
        return entities.all().stream()
                .filter(entity -> entity.position() != null)
                .map(entity -> "%s@%d,%d,%d"
                        .formatted(
                                entity.identity().label(),
                                (long) entity.position().x(),
                                (long) entity.position().y(),
                                (long) entity.position().z()))
                .collect(Collectors.joining("; "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'units':[{'id':7,'x':1,'y':2,'vx':8,'vy':9}]}                                  | unit 7@1,2,0
            {'enemies':{'12':{'pos':[1,2,3],'vel':[7,8,9]}}}                                | enemy 12@1,2,3
            {'/root/Main/P':{'position':{'_':'Vector2','x':1,'y':2},'vel':{'x':8,'y':9}}}   | P@1,2,0
            {'/root/P':{'velocity':{'_':'Vector3','x':0,'y':0,'z':0}}}                      | ``
            {'/root/P':{'fixed_position_x':1,'fixed_position_y':2,'velocity_x':8}}          | P@1,2,0
            {'/root/P':{'transform':{'x':{'x':1,'y':0},'y':{'x':0,'y':1},'origin':{'x':5,'y':6}}}} | P@5,6,0
            {'/root/P':{'position':'(1.0, -2.0)'}}                                          | P@1,-2,0
            {'m':{'spawn_records':{'a':{'data':{'position':{'x':1,'y':2}}}}}}               | ``
            {'Actors':[{'Id':3,'kind':'Tank','Transform':{'Position':{'X':{'Raw':1},'Y':{'Raw':2},'Z':{'Raw':3}}}}]} | Tank 3@1,2,3
            {'cars':[{'posX':1,'posZ':3,'targetX':8,'targetZ':9}]}                          | car 0@1,0,3
            {'p1x':1,'p1y':2,'p2x':3,'p2y':4,'ball_pos':[5,6],'max':1,'may':2}              | p1@1,2,0; p2@3,4,0; ball@5,6,0
            {'x':[1,3],'y':[2,4]}                                                           | entity 0@1,2,0; entity 1@3,4,0
            {'positions':[[1,2],[3,4]]}                                                     | entity 0@1,2,0; entity 1@3,4,0
            {'ball':{'x':1,'y':2},'gravity':{'x':0,'y':9},'_camera':{'x':5,'y':5,'zoom':1}} | ball@1,2,0
            {'bots':[{'id':1,'x':1,'y':2,'base':{'x':5,'y':5},'route':[{'x':7,'y':7}]}]}    | bot 1@1,2,0
            {'foes':[{'id':1,'x':1,'y':2,'colliderData':{'pos':[0,0],'radius':1}}]}         | foe 1@1,2,0
            {'teams':[{'id':1,'flag':{'x':1,'y':2}},{'id':2,'flag':{'x':3,'y':4}}]}         | team 1 flag@1,2,0; team 2 flag@3,4,0
            {'teams':[{'id':1,'units':[{'id':1,'x':1,'y':2},{'id':1,'x':3,'y':4}]}]}        | unit 1@1,2,0; unit 1@3,4,0
            {'units':[{'id':1,'x':'NaN','y':2},{'id':2,'x':1e308,'y':2},{'id':3,'x':4}]}    | ``
            """)
    void findsPositionsByTheirUsualNamesAndNoOtherVectors(String state, String expected) throws Exception {
        assertThat(placed(entities(state))).isEqualTo(expected);
    }

    @Test
    void takesAPositionThatWasPickedByHand() throws Exception {
        String state = "{'boats':[{'id':4,'nav':{'east':1,'north':2},'hull':9}],'buoy':{'x':5,'y':6}}";
        CustomPositionPaths custom =
                CustomPositionPaths.parse("nav.east\nnav.north").orElseThrow();

        assertThat(entities(state).numbers().keySet()).containsAll(custom.axes());
        assertThat(placed(entities(state))).isEqualTo("buoy@5,6,0");
        assertThat(placed(entities(state, custom))).isEqualTo("boat 4@1,2,0; buoy@5,6,0");
        assertThat(CustomPositionPaths.parse(custom.toText())).contains(custom);
        assertThat(CustomPositionPaths.parse("a[\nb")).isEmpty();
        assertThat(CustomPositionPaths.parse("a")).isEmpty();
    }

    @Test
    void tellsWhoOwnsAnEntity() throws Exception {
        FrameEntities entities = entities("{'players':{'0':{'x':0,'y':0}},'/root/Red':{'x':0,'y':0},"
                + "'shots':[{'id':1,'owner':1,'x':0,'y':0},{'id':0,'owner':9,'x':0,'y':0}]}");

        assertThat(entities.all().stream()
                        .filter(entity -> entity.position() != null)
                        .map(GameEntity::identity))
                .extracting(identity -> identity.label() + " " + identity.player() + " " + identity.avatar())
                .containsExactly("player 0 0 true", "Red 1 true", "shot 1 1 false", "shot 0 null false");
    }
}
