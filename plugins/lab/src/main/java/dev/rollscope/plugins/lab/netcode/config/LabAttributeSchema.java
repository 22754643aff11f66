package dev.rollscope.plugins.lab.netcode.config;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** The replicated attributes of a match. Each attribute of each player is a slot, and both ends number them alike. */
public final class LabAttributeSchema {
    public static final int MAX_TEXT_BYTES = 32;

    private final List<LabReplicatedAttribute> attributes;
    private final List<Integer> teams;
    private final String[] paths;

    /** With the team of each player. */
    public LabAttributeSchema(List<LabReplicatedAttribute> attributes, List<Integer> teams) {
        this.attributes = List.copyOf(attributes);
        this.teams = List.copyOf(teams);
        paths = new String[attributes.size() * teams.size()];
        Arrays.setAll(paths, slot -> path(Integer.toString(owner(slot)), attribute(slot)));
    }

    public static String path(String owner, LabReplicatedAttribute attribute) {
        return "players." + owner + "." + attribute.name();
    }

    public List<LabReplicatedAttribute> attributes() {
        return attributes;
    }

    public int team(int player) {
        return teams.get(player);
    }

    public int slots() {
        return paths.length;
    }

    public int slot(LabReplicatedAttribute attribute, int owner) {
        int index = attributes.indexOf(attribute);
        if (index < 0) {
            throw new IllegalArgumentException(attribute.name() + " is not in the schema.");
        }
        return index * teams.size() + Objects.checkIndex(owner, teams.size());
    }

    public LabReplicatedAttribute attribute(int slot) {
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
        return attribute(slot).direction() == LabReplicatedAttribute.Direction.SERVER_TO_CLIENT
                ? MatchLobby.SERVER
                : owner(slot);
    }

    public boolean reaches(int slot, int player) {
        return switch (attribute(slot).broadcast()) {
            case OWNER -> player == owner(slot);
            case TEAM -> teams.get(player).equals(teams.get(owner(slot)));
            case EVERYONE -> true;
        };
    }
}
