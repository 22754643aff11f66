package dev.rollscope.adapters.support;

/** Has a scanner that is skipping a container report every key in it that starts with either byte, and maybe others. */
record KeyWatch(byte initial, byte otherInitial, Listener listener) {
    interface Listener {
        /** Returns where to go on: after the key's colon, or after its value. */
        int keyAt(JsonScanner json, int quote) throws MalformedException;
    }
}
