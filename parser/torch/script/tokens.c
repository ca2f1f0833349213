#include "parser/torch/script/tokens.h"

#include "parser/torch/script/syntax.h"

static gcost_code_token token_of(const gcost_lexer *lexer, gcost_arena *arena)
{
    const gcost_script_term *constant =
        lexer->kind == GCOST_TOKEN_CONSTANT ? lexer->constant : NULL;
    gcost_code_token token = {lexer->token, lexer->indent};
    if (lexer->kind == GCOST_TOKEN_NAME)
        token.name = gcost_arena_text(arena, token.span.at, gcost_span_size(token.span));
    if (constant && constant->kind == GCOST_TERM_TEXT)
        token.string = constant->text;
    token.is_real = constant && constant->kind == GCOST_TERM_NUMBER && constant->number.is_real;
    return token;
}

static gcost_status read_file(gcost_script *script, gcost_code_file *file)
{
    gcost_lexer lexer = {script};
    GCOST_TRY(gcost_archive_read(script->archive, file->entry,
                                 GCOST_MAX_SCRIPT_BYTES - script->code_bytes, &lexer.rest,
                                 script->err));
    script->code_bytes += (int64_t)gcost_span_size(lexer.rest);
    for (gcost_lexer_next(&lexer); lexer.kind != GCOST_TOKEN_END; gcost_lexer_next(&lexer)) {
        (void)gcost_push(script->scratch, &file->tokens, token_of(&lexer, script->scratch));
        GCOST_TRY(gcost_archive_check_memory(script->archive, &script->model->arena, script->err));
    }
    return GCOST_OK;
}

gcost_status gcost_read_code(gcost_archive *archive, gcost_code_files *files, gcost_error *err)
{
    gcost_script script = {archive, &archive->scratch, gcost_model_new(""), err};
    gcost_status status = script.model ? GCOST_OK : gcost_out_of_memory(err);
    const char *entry = NULL;
    for (int64_t index = 0;
         status == GCOST_OK && (entry = gcost_archive_next(archive, "code/", ".py", &index));) {
        gcost_code_file file = {entry};
        status = read_file(&script, &file);
        (void)gcost_push(&archive->scratch, files, file);
    }
    gcost_model_close(script.model);
    return status == GCOST_OK ? gcost_arena_status(&archive->scratch, err) : status;
}
