package dev.rollscope.model;

import java.util.List;

/**
 * Where a recording came from.
 *
 * @param file the name that messages use
 * @param location the absolute path's elements, continuing into an archive
 * @param fileIndex tells apart the files of one reading, even one file given twice
 * @param ordinal which recording of the file this is, from 0
 * @param trusted false when a checksum failed, so that any value may be wrong
 */
public record Origin(String file, List<String> location, int fileIndex, int ordinal, boolean trusted) {}
