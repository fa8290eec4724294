/* Keeps a shared object's static initialisers from the loader, so that the tool can run them under
   its guard. There is no way back from a crash inside dlopen, which holds the loader's lock. */
SECTIONS {
  .ringbound_init : ALIGN(8) {
    ringbound_initialisers = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
    KEEP(*(.init_array))
    ringbound_initialisers_end = .;
  }
} INSERT BEFORE .data;
