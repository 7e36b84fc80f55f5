//! Icons: the outline of each, as path data on a grid of 24 by 24.

pub(crate) const ALIGN_BOTTOM: &str = "M4 20h16M6.5 4h4v12h-4zM13.5 9h4v7h-4z";
pub(crate) const ALIGN_CENTER: &str = "M12 3v3.5M12 10.5v3M12 17.5V21M5 6.5h14v4H5zM8 13.5h8v4H8z";
pub(crate) const ALIGN_LEFT: &str = "M4 4v16M8 6.5h12v4H8zM8 13.5h7v4H8z";
pub(crate) const ALIGN_MIDDLE: &str =
    "M3 12h3.5M10.5 12h3M17.5 12H21M6.5 5h4v14h-4zM13.5 8h4v8h-4z";
pub(crate) const ALIGN_RIGHT: &str = "M20 4v16M4 6.5h12v4H4zM9 13.5h7v4H9z";
pub(crate) const ALIGN_TOP: &str = "M4 4h16M6.5 8h4v12h-4zM13.5 8h4v7h-4z";
pub(crate) const ARROW: &str = "M4 12h16M15 7l5 5-5 5";
pub(crate) const ARROW_BOTH: &str = "M3 12h18M7.5 7.5L3 12l4.5 4.5M16.5 7.5L21 12l-4.5 4.5";
pub(crate) const ARROW_START: &str = "M20 12H4M9 7l-5 5 5 5";
pub(crate) const BACKWARD: &str = "M12 5v14M7.5 14.5L12 19l4.5-4.5";
pub(crate) const BOLD: &str = "M7 5h6a3.5 3.5 0 010 7H7zM7 12h7a3.5 3.5 0 010 7H7z";
pub(crate) const BROWSE: &str =
    "M5 5h14a1 1 0 011 1v12a1 1 0 01-1 1H5a1 1 0 01-1-1V6a1 1 0 011-1zM4 9h16M10 12l5 2-2 1-1 2z";
pub(crate) const CAMERA: &str = "M5 8h2.5L9 5.5h6L16.5 8H19a1 1 0 011 1v9a1 1 0 01-1 1H5a1 1 0 01-1-1V9a1 1 0 011-1zM12 10a3 3 0 100 6 3 3 0 000-6z";
pub(crate) const CELLS: &str =
    "M6 4h12a2 2 0 012 2v12a2 2 0 01-2 2H6a2 2 0 01-2-2V6a2 2 0 012-2zM8 9l3 3-3 3M13 15h3.5";
pub(crate) const CHECK: &str = "M5 12.5l4.5 4.5L19 7.5";
pub(crate) const CHEVRON: &str = "M9.5 7l5 5-5 5";
pub(crate) const CLOSE: &str = "M6 6l12 12M18 6L6 18";
pub(crate) const CURVED: &str = "M4 18c10 0 6-12 16-12";
pub(crate) const DASHED: &str = "M3.5 12h3.5M10.25 12h3.5M17 12h3.5";
pub(crate) const DIAMOND: &str = "M12 3l9 9-9 9-9-9z";
pub(crate) const DOTTED: &str = "M4 12h.1M8 12h.1M12 12h.1M16 12h.1M20 12h.1";
pub(crate) const DOWNLOAD: &str = "M12 4v11M7.5 10.5L12 15l4.5-4.5M5 20h14";
pub(crate) const DUPLICATE: &str = "M10 9h9a1 1 0 011 1v9a1 1 0 01-1 1h-9a1 1 0 01-1-1v-9a1 1 0 011-1zM15 5.5V5a1 1 0 00-1-1H5a1 1 0 00-1 1v9a1 1 0 001 1h.5";
pub(crate) const ELBOW: &str = "M4 18h6a2 2 0 002-2V8a2 2 0 012-2h6";
pub(crate) const ELLIPSE: &str = "M12 4a8 8 0 100 16 8 8 0 000-16z";
pub(crate) const ERASER: &str = "M20 20H8.5l-4-4a1.5 1.5 0 010-2.1l9.4-9.4a1.5 1.5 0 012.1 0l4 4a1.5 1.5 0 010 2.1L10.6 20M8.5 10l6 6";
pub(crate) const EXPORT: &str =
    "M12 15V4M7.5 8.5L12 4l4.5 4.5M5 13v5a2 2 0 002 2h10a2 2 0 002-2v-5";
pub(crate) const EYE: &str = "M2.5 12S6 5.5 12 5.5s9.5 6.5 9.5 6.5-3.5 6.5-9.5 6.5S2.5 12 2.5 12zM12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z";
pub(crate) const EYE_SHUT: &str =
    "M3 9.5c2 3.3 5 5 9 5s7-1.7 9-5M12 14.5V18M6.5 13.2L4.5 16M17.5 13.2l2 2.8";
pub(crate) const FILE: &str =
    "M13.5 3.5H7a2 2 0 00-2 2v13a2 2 0 002 2h10a2 2 0 002-2V9zM13.5 3.5V9H19";
pub(crate) const FIND: &str = "M10.5 4a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM15.5 15.5L20 20";
pub(crate) const FIT: &str =
    "M4 9V5a1 1 0 011-1h4M15 4h4a1 1 0 011 1v4M20 15v4a1 1 0 01-1 1h-4M9 20H5a1 1 0 01-1-1v-4";
pub(crate) const FOLD: &str = "M3 7l5 5-5 5M21 7l-5 5 5 5";
pub(crate) const FOLDER: &str =
    "M3 7a2 2 0 012-2h4l2 2.5h8a2 2 0 012 2V17a2 2 0 01-2 2H5a2 2 0 01-2-2z";
pub(crate) const FORWARD: &str = "M12 19V5M7.5 9.5L12 5l4.5 4.5";
pub(crate) const GRIP: &str = "M9 6h.1M15 6h.1M9 12h.1M15 12h.1M9 18h.1M15 18h.1";
pub(crate) const GROUP: &str =
    "M3 7V3h4M17 3h4v4M21 17v4h-4M7 21H3v-4M7.5 7.5h6v6h-6zM13.5 10.5h3v6h-6v-3";
pub(crate) const HAND: &str = "M8 13V6a1.5 1.5 0 013 0v5M11 6V4.5a1.5 1.5 0 013 0V11M14 6.5a1.5 1.5 0 013 0V12M17 9a1.5 1.5 0 013 0v6a6 6 0 01-6 6h-1.5a6 6 0 01-5-2.7L4.2 13.4a1.5 1.5 0 012.4-1.8L8 13";
pub(crate) const HELP: &str =
    "M12 3a9 9 0 100 18 9 9 0 000-18zM9.5 9.5a2.5 2.5 0 114 2c-.9.6-1.5 1.1-1.5 2M12 16.8v.1";
pub(crate) const HIGHLIGHTER: &str =
    "M9 11l7-7 5 5-7 7zM9 11l-1.5 4.5L9.5 17.5 14 16M7.5 15.5L3 20h4.5l2-2.5";
pub(crate) const IMAGE: &str = "M6 4h12a2 2 0 012 2v12a2 2 0 01-2 2H6a2 2 0 01-2-2V6a2 2 0 012-2zM4 16l5-5 7 9M13.5 16l2.5-2.5 4 4M15 8.5h.1";
pub(crate) const ITALIC: &str = "M10 5h8M6 19h8M14 5l-4 14";
pub(crate) const LAYERS: &str = "M12 4l9 4.5-9 4.5-9-4.5zM3 12.5l9 4.5 9-4.5M3 16.5l9 4.5 9-4.5";
pub(crate) const LINE: &str = "M4 12h16";
pub(crate) const LOCK: &str =
    "M6 11h12a1 1 0 011 1v7a1 1 0 01-1 1H6a1 1 0 01-1-1v-7a1 1 0 011-1zM8 11V8a4 4 0 018 0v3";
pub(crate) const MARKER: &str = "M12 3.5a8.5 8.5 0 100 17 8.5 8.5 0 000-17zM10.2 9.7L12.4 8v8";
pub(crate) const MENU: &str = "M4 7h16M4 12h16M4 17h16";
pub(crate) const MINUS: &str = "M5 12h14";
pub(crate) const MONO: &str = "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14";
pub(crate) const NEW_FILE: &str =
    "M14 3H7a2 2 0 00-2 2v14a2 2 0 002 2h10a2 2 0 002-2V8zM14 3v5h5M12 11.5v6M9 14.5h6";
pub(crate) const NOTES: &str = "M6 4.5h12a2 2 0 012 2v8a2 2 0 01-2 2h-6.5L7.5 20v-3.5H6a2 2 0 01-2-2v-8a2 2 0 012-2zM8 8.8h8M8 12.2h5";
pub(crate) const PATH: &str = "M3 16c3-9 6-11 7-8s-1 9 2 9 5-8 9-9";
pub(crate) const PEN: &str = "M4 20l1-4.5L16.2 4.3a2.4 2.4 0 013.5 3.5L8.5 19zM14.5 6l3.5 3.5";
pub(crate) const PLUS: &str = "M12 5v14M5 12h14";
pub(crate) const RECTANGLE: &str = "M6.5 5h11A2.5 2.5 0 0120 7.5v9a2.5 2.5 0 01-2.5 2.5h-11A2.5 2.5 0 014 16.5v-9A2.5 2.5 0 016.5 5z";
pub(crate) const REDO: &str = "M15 5l5 5-5 5M20 10H9.5a4.5 4.5 0 000 9H13";
pub(crate) const RENAME: &str = "M12 20h8M4 20l1-4L16 5a2.1 2.1 0 013 3L8 19z";
pub(crate) const ROUND: &str = "M5 19v-6a8 8 0 018-8h6";
pub(crate) const SANS: &str = "M5.5 19L12 5l6.5 14M8 14h8";
pub(crate) const SELECT: &str = "M6 4l13 7.5-5.7 1.6L10.5 19z";
pub(crate) const SHARP: &str = "M5 19V5h14";
pub(crate) const SLIDES: &str =
    "M3 4h18M5 4v10a1 1 0 001 1h12a1 1 0 001-1V4M12 15v3M8.5 21l3.5-3 3.5 3";
pub(crate) const SPREAD_ACROSS: &str = "M4 4v16M20 4v16M9.5 7h5v10h-5z";
pub(crate) const SPREAD_DOWN: &str = "M4 4h16M4 20h16M7 9.5h10v5H7z";
pub(crate) const STRAIGHT: &str = "M5 19L19 5";
pub(crate) const TEXT: &str = "M5 7V5h14v2M12 5v14M9 19h6";
pub(crate) const TEXT_CENTER: &str = "M4 7h16M7.5 12h9M5.5 17h13";
pub(crate) const TEXT_LEFT: &str = "M4 7h16M4 12h9M4 17h13";
pub(crate) const TEXT_RIGHT: &str = "M4 7h16M11 12h9M7 17h13";
pub(crate) const TO_BACK: &str = "M12 4v12M7.5 11.5L12 16l4.5-4.5M5 20h14";
pub(crate) const TO_FRONT: &str = "M12 20V8M7.5 12.5L12 8l4.5 4.5M5 4h14";
pub(crate) const TRACE: &str = "M4 8V5a1 1 0 011-1h3M16 4h3a1 1 0 011 1v3M20 16v3a1 1 0 01-1 1h-3M8 20H5a1 1 0 01-1-1v-3M7.5 15.5l3-5 2.5 3.5 1.5-1.5 2 3";
pub(crate) const TRASH: &str =
    "M4 7h16M9 7V4.5h6V7M6 7l1 12a1 1 0 001 1h8a1 1 0 001-1l1-12M10 11v5M14 11v5";
pub(crate) const UNDO: &str = "M9 5L4 10l5 5M4 10h10.5a4.5 4.5 0 010 9H11";
pub(crate) const UNFOLD: &str = "M8 7l-5 5 5 5M16 7l5 5-5 5";
pub(crate) const UNGROUP: &str = "M4 4h8v8H4zM15 11h5v9h-9v-5";
pub(crate) const UNLOCK: &str =
    "M6 11h12a1 1 0 011 1v7a1 1 0 01-1 1H6a1 1 0 01-1-1v-7a1 1 0 011-1zM8 11V7a4 4 0 017.7-1.5";
pub(crate) const ZONE: &str = "M4 7h16M4 17h16M7 4v16M17 4v16";
