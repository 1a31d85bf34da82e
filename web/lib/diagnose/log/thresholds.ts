/** The numbers that reading, matching and judging a log depend on. */

// Reading: how much of a long file is kept, around the place where the given run first shows.
export const LINES = { before: 5000, after: 100_000, alike: 3000 };
export const VCD_CHARACTERS = { before: 1 << 20, after: 1 << 23 };
export const ROWS = { before: 150, after: 1000 };
export const MAX_LINE = 1 << 18;
/** A longer line holds many records, and is cut at its labels. */
export const RECORD_LENGTH = 400;
/** A shorter line has no room for several. */
export const SHORT_LINE = 40;
export const MAX_MERGED_SHAPES = 100;
export const MAX_SIGNAL_BITS = 256;
/** Enough for any one run of a cipher. It keeps a dump of a whole chip from taking minutes. */
export const MAX_ENTRIES = 400_000;
/** The share of a column's numbers that must suit a size, for it to be read in that size. */
export const FITTING_SHARE = 0.7;
/** A random value has this many leading zero bits once in 4,096 times. */
export const DROPPED_BITS = 12;

// Matching.
/** With this many different values a column follows the rounds, whatever they match. */
export const LONG_COLUMN = 4;
/** A column prints a step if it shows this share of the step's values, while it is right. */
export const STEP_SHARE = 0.4;
/** Every step of every cipher has run by then. */
export const EARLY_ROUNDS = 4;
/** Of each column, this many wrong values are tried in the place of each early step. */
export const GUESSED_CELLS = 4;
/** The bits of evidence that it takes to put a wrong value in a step's place. */
export const GUESS_BITS = 28;
export const MAX_GUESSED_COLUMNS = 24;
/** Of a file, this many runs of the block cipher are told apart. */
export const MAX_RUNS = 16;
/** Of a run's first values, so many are tried as its key, and as its block. */
export const TRIED_INPUTS = { keys: 10, blocks: 24 };

// Judging.
/** So many of the mistakes that overlap the log most are matched with it in full. */
export const SHORTLIST = 40;
/** Beside a mistake that fits, only those are matched that overlap the log this much as it does. */
export const RIVAL_SHARE = 0.9;
/** So many mistakes that mend part of a log are each tried with a second. */
export const LEADERS = 6;
/** The values of a column that a cipher which stops early may leave over. */
export const SPARE_CELLS = 3;
/** So many lines after the last right value are looked at for an output that has lost its shape. */
export const CLOSING_LINES = 12;
/** States that are printed as each round starts end this far from a closing key. */
export const LAST_ROUNDS = 2;
/** A result reaches its port within so many of a dump's times: two edges make a clock. */
export const LATENCY = 2;
/** A change more than so many times after the last state is not the output for certain. */
export const LATEST_OUTPUT = 8;
/** `tb.dut.out` is a port of the core. Deeper in a design, `out` is some small block's. */
export const PORT_DEPTH = 3;
/** A part of a message is right by no accident if it has this many right bytes in a row. */
export const RIGHT_BYTES = 6;
/** So many columns that were not understood are listed. */
export const MAX_LISTED = 40;
