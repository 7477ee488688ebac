// Parses and flattens a tree in one call, because a call from Go for each node
// would cost more than the parse.

#include "treesitter.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The Go binding links tree-sitter in but does not export its header, so this
// declares the part of the 0.25 API that is used.
typedef struct { uint32_t row, column; } TSPoint;
typedef struct { uint32_t context[4]; const void *id, *tree; } TSNode;
typedef struct { const void *tree, *id; uint32_t context[3]; } TSTreeCursor;
typedef struct { void *payload; uint32_t offset; bool has_error; } TSParseState;
typedef struct { void *payload; bool (*cancel)(TSParseState *); } TSParseOptions;
typedef struct { void *payload; void (*log)(void *, int, const char *); } TSLogger;
typedef struct {
  void *payload;
  const char *(*read)(void *, uint32_t, TSPoint, uint32_t *);
  int encoding;
  void *decode;
} TSInput;

void ts_set_allocator(void *, void *, void *, void *);
void *ts_parser_new(void);
void ts_parser_delete(void *);
bool ts_parser_set_language(void *, const void *);
void ts_parser_set_logger(void *, TSLogger);
void *ts_parser_parse_with_options(void *, const void *, TSInput, TSParseOptions);
void ts_tree_delete(void *);
TSNode ts_tree_root_node(const void *);
bool ts_node_has_error(TSNode);
uint16_t ts_node_symbol(TSNode);
uint32_t ts_node_start_byte(TSNode);
uint32_t ts_node_descendant_count(TSNode);
TSTreeCursor ts_tree_cursor_new(TSNode);
void ts_tree_cursor_delete(TSTreeCursor *);
TSNode ts_tree_cursor_current_node(const TSTreeCursor *);
bool ts_tree_cursor_goto_first_child(TSTreeCursor *);
bool ts_tree_cursor_goto_next_sibling(TSTreeCursor *);
bool ts_tree_cursor_goto_parent(TSTreeCursor *);

// The binding sends each malloc back through Go, which is several times slower.
void axbuild_use_c_allocator(void) { ts_set_allocator(NULL, NULL, NULL, NULL); }

typedef struct {
  const char *text;
  uint32_t length;
  TSPoint position, error;
  bool stuck;
} Parse;

static const char *read_text(void *payload, uint32_t offset, TSPoint point, uint32_t *length) {
  Parse *parse = payload;
  *length = offset < parse->length ? parse->length - offset : 0;
  return *length ? parse->text + offset : "";
}

// Recovery can take long, and its guesses are of no use here.
static bool cancel_on_error(TSParseState *state) {
  return state->has_error || ((Parse *)state->payload)->stuck;
}

// An error node covers whatever recovery threw away. Only the log tells where
// the last alternative got stuck.
static void watch_log(void *payload, int type, const char *message) {
  Parse *parse = payload;
  if (parse->stuck) return;
  if (strncmp(message, "process ", 8) == 0) {
    const char *row = strstr(message, "row:");
    if (row) sscanf(row, "row:%u, col:%u", &parse->position.row, &parse->position.column);
  } else if (strncmp(message, "detect_error", 12) == 0) {
    parse->error = parse->position;
  } else if (strncmp(message, "resume ", 7) == 0) {
    parse->stuck = true;
  }
}

// Each run has a new parser: a reset does not make one that was cancelled fit for use.
static void *run(const void *language, Parse *parse, TSLogger logger) {
  void *parser = ts_parser_new();
  ts_parser_set_language(parser, language);
  ts_parser_set_logger(parser, logger);
  void *tree = ts_parser_parse_with_options(parser, NULL, (TSInput){parse, read_text}, (TSParseOptions){parse, cancel_on_error});
  ts_parser_delete(parser);
  return tree;
}

static FlatTree flatten(TSNode root) {
  FlatTree flat = {malloc(ts_node_descendant_count(root) * sizeof(FlatNode))};
  if (!flat.nodes) abort();
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  uint32_t depth = 0;
  do {
    TSNode node = ts_tree_cursor_current_node(&cursor);
    flat.nodes[flat.count++] = (FlatNode){ts_node_start_byte(node), depth, ts_node_symbol(node)};
    if (ts_tree_cursor_goto_first_child(&cursor)) {
      depth++;
      continue;
    }
    while (depth > 0 && !ts_tree_cursor_goto_next_sibling(&cursor)) {
      ts_tree_cursor_goto_parent(&cursor);
      depth--;
    }
  } while (depth > 0);
  ts_tree_cursor_delete(&cursor);
  return flat;
}

FlatTree axbuild_parse(const void *language, const char *text, uint32_t length) {
  Parse parse = {text, length};
  FlatTree flat = {0};
  void *tree = run(language, &parse, (TSLogger){0});
  if (tree && !ts_node_has_error(ts_tree_root_node(tree))) {
    flat = flatten(ts_tree_root_node(tree));
  } else {
    ts_tree_delete(run(language, &parse, (TSLogger){&parse, watch_log}));
    flat.error_row = parse.error.row;
    flat.error_column = parse.error.column;
  }
  ts_tree_delete(tree);
  return flat;
}
