/* How numbers are spelled, and the room that their text needs. */
#ifndef NUMBER_TEXT_STYLE_H
#define NUMBER_TEXT_STYLE_H

typedef enum non_finite_style {
    NON_FINITE_QUOTED, /* "NaN" "Infinity" "-Infinity", with the quotes */
    NON_FINITE_BARE,   /* NaN Infinity -Infinity */
    NON_FINITE_TEXT    /* nan inf -inf */
} non_finite_style;

enum {
    NUMBER_TEXT_MAX = 25,  /* the longest text */
    NUMBER_TEXT_ROOM = 64, /* the bytes that printing may write to, from where the text starts */
};

#endif
