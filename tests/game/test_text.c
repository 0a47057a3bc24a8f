/* Text as people save it, and near misses of names. */
#include "support/support.h"

#define BYTES(literal)                                                                             \
    {                                                                                              \
        literal, sizeof(literal) - 1                                                               \
    }

typedef struct {
    const char *bytes;
    size_t length;
} Bytes;

static const Bytes spellings[] = {
    BYTES("x \xc3\xa9\ny\n"),
    BYTES("\xef\xbb\xbfx \xc3\xa9\r\ny\r\n"),
    BYTES("x \xc3\xa9\ry\r"),
    BYTES("x \xc3\xa9\r\r\n\xef\xbb\xbfy\n"),
};

static const Bytes others[] = {
    BYTES("x \xe9\n"),                 /* Windows-1252 */
    BYTES("\xcc\xee\xf1\xea\xe2\xe0"), /* Windows-1251 */
    BYTES("\xff\xfex\0\n\0"),          /* UTF-16, with its mark and without */
    BYTES("x\0\n\0"),
    BYTES("x \xc3"), /* cut short */
    BYTES("\177ELF\2\1\1\0"),
};

START_TEST(test_every_spelling_reads_alike)
{
    char *text = NULL;
    assert_ok(gs_text_clean(spellings[_i].bytes, spellings[_i].length, "it", &text, &error));
    ck_assert_str_eq(text, "x é\ny\n");
    gs_free(text);
}

START_TEST(test_what_is_not_utf8_is_refused)
{
    char *text = NULL;
    assert_fails(gs_text_clean(others[_i].bytes, others[_i].length, "it", &text, &error),
                 GS_ERROR_INPUT, "it is not UTF-8");
    assert_fails(gs_text_load("/", &text, &error), GS_ERROR_INPUT, "cannot read /");
    ck_assert_ptr_null(text);
}

START_TEST(test_files_of_any_length_are_read_whole)
{
    char *folder = test_folder_new();
    g_autofree char *path = g_build_filename(folder, "file", NULL);
    const size_t lengths[] = {0, 4095, 4096, 4097, 8193, 100000};
    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        g_autofree char *written = g_strnfill(lengths[i], 'x');
        ck_assert(g_file_set_contents(path, written, -1, NULL));
        char *text = NULL;
        assert_ok(gs_text_load(path, &text, &error));
        ck_assert_uint_eq(strlen(text), lengths[i]);
        gs_free(text);
    }
    test_folder_free(folder);
}

START_TEST(test_only_near_names_are_suggested)
{
    const char *names[] = {"n", "take", "connect4", "rows", "cols", NULL};
    ck_assert_pstr_eq(gs_text_nearest("tkae", names), "take");
    ck_assert_pstr_eq(gs_text_nearest("Connect-Four", names), "connect4");
    ck_assert_pstr_eq(gs_text_nearest("columns", names), "cols");
    ck_assert_pstr_eq(gs_text_nearest("x", names), NULL);
    ck_assert_pstr_eq(gs_text_nearest("chess", names), NULL);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("text");
    TCase *tests = test_case(suite, "text");
    tcase_add_loop_test(tests, test_every_spelling_reads_alike, 0, G_N_ELEMENTS(spellings));
    tcase_add_loop_test(tests, test_what_is_not_utf8_is_refused, 0, G_N_ELEMENTS(others));
    tcase_add_test(tests, test_files_of_any_length_are_read_whole);
    tcase_add_test(tests, test_only_near_names_are_suggested);
    return suite;
}
