#include "cli/manual/manual.h"

int main(int argc, char **argv)
{
    gcost_result *catalogue = NULL;
    gcost_error err = {"usage: write_manual MAN BASH FISH"};
    if (argc != 4 || gcost_devices(NULL, &catalogue, &err) != GCOST_OK) {
        fprintf(stderr, "%s\n", err.message);
        return 1;
    }
    int failures = 0;
    for (int i = 1; i < argc; i++) {
        FILE *out = fopen(argv[i], "w");
        if (out && i == 1)
            write_man_page(out);
        else if (out)
            (i == 2 ? write_bash_completion : write_fish_completion)(catalogue, out);
        if (!out || fclose(out) != 0) {
            perror(argv[i]);
            failures++;
        }
    }
    gcost_result_free(catalogue);
    return failures;
}
