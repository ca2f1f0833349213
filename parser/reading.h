/* What the files behind gcost_parse_folder() share. */
#ifndef GCOST_PARSER_READING_H
#define GCOST_PARSER_READING_H

#include "parser/folder.h"
#include "parser/weights/listing.h"

#include <jansson.h>

typedef struct {
    gcost_folder *folder;
    const char *file, *name; /* as gcost_parse_folder() has them */
    gcost_listing listing;   /* with the model */
    gcost_map files;         /* the folder's, once they are listed */
    bool listed;
    json_t *config;
    bool stray_config;        /* it only stands beside the weights, and may describe others */
    const char *config_fault; /* why a stray one could not be read; or NULL */
} gcost_reading;

/* assemble.c. Makes the model from the listed weights, the config, or both. */
gcost_status gcost_assemble_model(gcost_reading *reading, gcost_error *err);

#endif
