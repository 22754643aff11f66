/** Decides which files are of one match, from their ids, their names and a few samples of their content. */
@NullMarked
package dev.rollscope.api.survey.sorting;

import org.jspecify.annotations.NullMarked;
