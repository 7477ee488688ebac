#include <stdint.h>

// One node of a concrete tree, which is listed parents first.
typedef struct {
  uint32_t start;
  uint32_t depth;
  uint16_t symbol;
} FlatNode;

// Either nodes, which the caller frees, or the place of the first syntax error.
typedef struct {
  FlatNode *nodes;
  uint32_t count;
  uint32_t error_row;
  uint32_t error_column;
} FlatTree;

void axbuild_use_c_allocator(void);
FlatTree axbuild_parse(const void *language, const char *text, uint32_t length);
