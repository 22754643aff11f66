/** Runs the analysis of a match, decides its verdict and puts that into words. */
@NullMarked
package dev.rollscope.analysis.verdict;

import org.jspecify.annotations.NullMarked;
