package dev.rollscope.plugins.lab.netcode.config;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The replicated attributes of a match. Each attribute of each player is a slot, and both ends number them alike. */
public final class LabAttributeSchema {
    public static final int MAX_TEXT_BYTES = 32;

    private final List<Attribute> attributes;
    private final List<Integer> teams;
    private final String[] paths;

    /** With the team of each player. */
    public LabAttributeSchema(List<Attribute> attributes, List<Integer> teams) {
        this.attributes = List.copyOf(attributes);
        this.teams = List.copyOf(teams);
        paths = new String[attributes.size() * teams.size()];
        Arrays.setAll(paths, slot -> path(Integer.toString(owner(slot)), attribute(slot)));
    }

    public static String path(String owner, Attribute attribute) {
        return "players." + owner + "." + attribute.name();
    }

    public List<Attribute> attributes() {
        return attributes;
    }

    public int team(int player) {
        return teams.get(player);
    }

    public int slots() {
        return paths.length;
    }

    public int slot(Attribute attribute, int owner) {
        int index = attributes.indexOf(attribute);
        if (index < 0) {
            throw new IllegalArgumentException(attribute.name() + " is not in the schema.");
        }
        return index * teams.size() + Objects.checkIndex(owner, teams.size());
    }

    public Attribute attribute(int slot) {
        return attributes.get(slot / teams.size());
    }

    public int owner(int slot) {
        return slot % teams.size();
    }

    public String path(int slot) {
        return paths[slot];
    }

    /** The one peer that may set a slot. */
    public int author(int slot) {
        return attribute(slot).direction() == Attribute.Direction.SERVER_TO_CLIENT
                ? AgreedMatchParameters.SERVER
                : owner(slot);
    }

    public boolean reaches(int slot, int player) {
        return switch (attribute(slot).broadcast()) {
            case OWNER -> player == owner(slot);
            case TEAM -> teams.get(player).equals(teams.get(owner(slot)));
            case EVERYONE -> true;
        };
    }

    /** A per-player value that is sent over the network rather than simulated. */
    public record Attribute(String name, Type type, Direction direction, Broadcast broadcast) {
        public enum Type implements NamedEnumOption {
            INT,
            BOOL,
            TEXT
        }

        public enum Direction implements NamedEnumOption {
            SERVER_TO_CLIENT,
            /** The owner sets it, and the server passes it on as its broadcast mode says. */
            CLIENT_TO_SERVER
        }

        public enum Broadcast implements NamedEnumOption {
            OWNER,
            TEAM,
            EVERYONE
        }
    }
}
