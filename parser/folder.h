/* The files that make up a model, wherever they are: on disk, in a commit or on a server. */
#ifndef GCOST_PARSER_FOLDER_H
#define GCOST_PARSER_FOLDER_H

#include "ir/model.h"
#include "parser/source.h"

/* Put one first in a struct that holds what its functions need. */
typedef struct gcost_folder gcost_folder;
struct gcost_folder {
    gcost_strings files; /* the names of those directly in it, in any order */

    /* Opens one of `files`. Readers have one open at a time, and read only headers: the start of a
     * file, and of a zip archive also its end and its pickle. */
    gcost_status (*open)(gcost_folder *folder, const char *file, gcost_source *source,
                         gcost_error *err);
    void (*close)(gcost_folder *folder, gcost_source *source); /* may be NULL */

    /* NULL, or fills `files`. It is not called for a model that is whole in one file. */
    gcost_status (*list)(gcost_folder *folder, gcost_error *err);
};

/* Reads the model in a folder or, unless `file` is NULL, the model that this file is or belongs to:
 * a config.json, an index of shards, or a model's file of any format. `name` is what results call
 * it, and starts a failure's message. */
gcost_status gcost_parse_folder(gcost_folder *folder, const char *file, const char *name,
                                gcost_model **out, gcost_error *err);

#endif
