/* Quoted fields, numbers, JSON, XML and templates. */
#include "base/text/fields.h"
#include "base/text/json.h"
#include "base/text/template.h"
#include "support/support.h"

#include <math.h>

static void expect_text(GsTextWriter *out, const char *expected)
{
    char *text = NULL;
    assert_ok(gs_text_writer_finish(out, &text, &error));
    ck_assert_str_eq(text, expected);
    gs_free(text);
}

static const struct {
    const char *line, *field, *rest;
    GsQuotes quotes;
    bool refused;
} fields[] = {
    {" a b ,c", "a b", ",c", GS_QUOTES_DOUBLE, false},
    {" \"a,\"\"b\"\"\" ,c", "a,\"b\"", ",c", GS_QUOTES_DOUBLE, false},
    {"\"\",c", "", ",c", GS_QUOTES_DOUBLE, false},
    {"a\"b\nc", "a\"b", "\nc", GS_QUOTES_DOUBLE, false},
    {"'a,b'", "'a", ",b'", GS_QUOTES_DOUBLE, false},
    {"'a,''b'", "a,'b", "", GS_QUOTES_SINGLE_TOO, false},
    {"“a,b”,c", "a,b", ",c", GS_QUOTES_CURLY_TOO, false},
    {"\"a,b\nc\"", "\"a", ",b\nc\"", GS_QUOTES_DOUBLE, true},
    {"\"a\"b,c", "\"a\"b", ",c", GS_QUOTES_DOUBLE, true},
};

START_TEST(test_a_field_ends_at_a_separator_outside_quotes)
{
    GsTextField field = gs_field_read(fields[_i].line, ",", fields[_i].quotes);
    char copy[16];
    ck_assert_uint_eq(gs_field_copy(&field, copy, sizeof copy), strlen(fields[_i].field));
    ck_assert_str_eq(copy, fields[_i].field);
    ck_assert_str_eq(field.end, fields[_i].rest);
    ck_assert_int_eq(field.error != NULL, fields[_i].refused);
}

START_TEST(test_any_row_reads_back_as_it_was_written)
{
    static const char *const pieces[] = {"a", "\"", ",", " ", "\t", "é", "'", "“", "\\"};
    g_autoptr(GRand) random = g_rand_new_with_seed(16);
    for (int trial = 0; trial < 5000; trial++) {
        char cells[3][32] = {""};
        GsTextWriter out = {0};
        for (int i = 0; i < 3; i++) {
            for (int left = g_rand_int_range(random, 0, 6); left > 0; left--) {
                g_strlcat(cells[i], pieces[g_rand_int(random) % G_N_ELEMENTS(pieces)], 32);
            }
            gs_write(&out, i ? "," : "");
            gs_write_field(&out, cells[i], ", \t");
        }
        char *rest = out.bytes;
        for (int i = 0; i < 3; i++) {
            g_assert_cmpstr(gs_field_take(&rest, ','), ==, cells[i]);
        }
        g_assert_null(rest);
        gs_free(out.bytes);
    }
}

START_TEST(test_numbers_are_decimal_and_finite)
{
    double number = 0;
    ck_assert(gs_decimal_read("-2.5e+01,", &number) == 8 && number == -25);
    ck_assert(gs_decimal_read("0.3", &number) == 3 && number == 0.3);
    ck_assert(gs_decimal_read("0x10", &number) == 1 && number == 0);
    const char *others[] = {"", ".", "-", "nan", "inf", "1e999", "1.2.3", "1-2"};
    for (size_t i = 0; i < G_N_ELEMENTS(others); i++) {
        ck_assert_uint_eq(gs_decimal_read(others[i], &number), 0);
    }
    int whole = 0;
    ck_assert(gs_whole_read("1.20e+01", &whole) == 8 && whole == 12);
    ck_assert(gs_whole_read("1.e4", &whole) == 1 && whole == 1);
    ck_assert(gs_whole_read("1.5", &whole) == 0 && gs_whole_read("9.0e+09", &whole) == 0);
}

START_TEST(test_json_keeps_text_as_text_and_numbers_whole)
{
    GsTextWriter out = {0};
    GsJson json = {.out = &out};
    gs_json_object(&json, NULL);
    gs_json_string(&json, "\"", "</script>\\\n\x1f é\xff");
    gs_json_strings(&json, "none", NULL);
    gs_json_array(&json, "numbers");
    gs_json_uint(&json, NULL, UINT64_MAX);
    gs_json_int(&json, NULL, INT64_MIN);
    gs_json_double(&json, NULL, 0.1);
    gs_json_double(&json, NULL, 0.30000000000000004);
    gs_json_double(&json, NULL, INFINITY);
    gs_json_close(&json);
    gs_json_close(&json);
    expect_text(&out, "{\"\\\"\":\"\\u003c/script>\\\\\\n\\u001f é\uFFFD\",\"none\":[],\"numbers\":"
                      "[18446744073709551615,-9223372036854775808,0.1,0.30000000000000004,null]}");
}

static void write_argument(GsTextWriter *out, const char *argument, void *data)
{
    gs_write_format(out, "[%s]", argument);
}

START_TEST(test_a_template_fills_only_its_own_marks)
{
    const GsTemplateMark marks[] = {
        {"title", .text = "<{{raw}}>"}, {"raw", .raw = "<b>"}, {"f", .write = write_argument}, {0}};
    GsTextWriter out = {0};
    gs_template_fill(&out, "{{title}} {{{raw}}} {{f a b}}{{f}} {{1, 2}} {{f, g}} {{raw", marks,
                     NULL);
    expect_text(&out, "&#60;{{raw}}&#62; {<b>} [a b][] {{1, 2}} {{f, g}} {{raw");
}

static bool refuse_to_grow(GsTextWriter *out, uint64_t size)
{
    return false;
}

START_TEST(test_a_writer_without_memory_gives_no_text)
{
    GsTextWriter out = {0};
    gs_write(&out, "begun");
    out.grow = refuse_to_grow;
    gs_write_format(&out, "%1000d", 1);
    gs_write_char(&out, '.');
    char *text = NULL;
    assert_fails(gs_text_writer_finish(&out, &text, &error), GS_ERROR_MEMORY, "out of memory");
    ck_assert_ptr_null(text);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("plumbing");
    TCase *tests = test_case(suite, "plumbing");
    tcase_add_loop_test(tests, test_a_field_ends_at_a_separator_outside_quotes, 0,
                        G_N_ELEMENTS(fields));
    tcase_add_test(tests, test_any_row_reads_back_as_it_was_written);
    tcase_add_test(tests, test_numbers_are_decimal_and_finite);
    tcase_add_test(tests, test_json_keeps_text_as_text_and_numbers_whole);
    tcase_add_test(tests, test_a_template_fills_only_its_own_marks);
    tcase_add_test(tests, test_a_writer_without_memory_gives_no_text);
    return suite;
}
