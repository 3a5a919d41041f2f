/* The kernel maps a program's file in large pieces, so code that lies beside running code takes
   memory too. This moves what a game may never run out of the way, a line to each neighbourhood.
   The patterns match the functions' names, and one that stops matching costs only memory. */
SECTIONS {
  .text.apart : {
    /* Reading saves and scores: a quarter of all the code. */
    *(.text.*[dD]eserializ* .text.*serde_core*de* .text.*rmp*decode*)

    /* Crates that play does not call, and the backtrace of a panic. */
    *(.text.*serde_json* .text.*toml* .text.*rayon* .text.*clap_complete* .text.*clap_mangen*)
    *(.text.*backtrace* .text.*gimli* .text.*addr2line* .text.*miniz_oxide* .text.*demangle*)

    /* The commands that are not games. */
    *(.text.*cli?files* .text.*dungeon?file* .text.*dungeon?compare* .text.*cli?manual*)
    *(.text.*cli?sim* .text.*cli?replay* .text.*history?replay* .text.*screens?viewer*)

    /* Each game but the dungeon, whose code the others share. */
    *(.text.*quest* .text.*descriptions* .text.*items*)
    *(.text.*hunt* .text.*beasts*)
    *(.text.*cave*)
  }
} INSERT AFTER .text;
