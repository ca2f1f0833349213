#include "hwdb/identify.h"

#include <string.h>

/* The driver's names, where they are not the `name` in the device's file. An Orin Nano is left out:
 * the driver does not tell it from the Super, nor from an Orin NX of 8 GB. */
static const struct {
    const char *id, *name;
} driver_names[] = {
    {"a100-pcie-80", "A100 80GB PCIe"},
    {"b200-sxm", "B200"},
    {"b300-sxm", "B300 SXM6 AC"},
    {"gh200", "GH200 480GB"},
    {"h100-nvl", "H100 NVL"},
    {"h100-pcie", "H100 PCIe"},
    {"h100-sxm", "H100 80GB HBM3"},
    {"h200-sxm", "H200"},
    {"jetson-agx-orin-gpu", "Orin"},
    {"jetson-agx-thor-gpu", "Thor"},
    {"jetson-agx-xavier-gpu", "Xavier"},
    {"jetson-orin-nx-gpu", "Orin"},
    {"rtx-3080", "GeForce RTX 3080"},
    {"rtx-pro-6000-maxq", "RTX PRO 6000 Blackwell Max-Q Workstation Edition"},
    {"rtx-pro-6000-server", "RTX PRO 6000 Blackwell Server Edition"},
};

/* Of a data sheet's memory. A driver reports less, by what ECC and the driver itself keep. */
static const double least_memory_share = 0.85, most_memory_share = 1.1;

/* Its letters and digits in lower case, without the vendor or a remark in parentheses. */
static const char *plain(gcost_arena *arena, const char *name)
{
    static const char *const vendors[] = {"NVIDIA ", "AMD "};
    for (size_t i = 0; i < GCOST_COUNT_OF(vendors); i++)
        name += strncmp(name, vendors[i], strlen(vendors[i])) == 0 ? strlen(vendors[i]) : 0;
    char *kept = gcost_arena_array(arena, strlen(name) + 1, 1), *end = kept;
    for (; kept && *name && *name != '('; name++) {
        const char letter = (char)(*name | 0x20);
        if ((letter >= 'a' && letter <= 'z') || (*name >= '0' && *name <= '9'))
            *end++ = letter;
    }
    return kept ? kept : "";
}

static bool is_called(gcost_arena *arena, const gcost_device *device, const char *plain_name)
{
    for (size_t i = 0; i < GCOST_COUNT_OF(driver_names); i++)
        if (strcmp(driver_names[i].id, device->id) == 0 &&
            strcmp(plain(arena, driver_names[i].name), plain_name) == 0)
            return true;
    return *plain_name && strcmp(plain(arena, device->name), plain_name) == 0;
}

gcost_status gcost_hwdb_identify_gpu(gcost_hwdb *db, const char *name, double units,
                                     double memory_bytes, const gcost_device **known,
                                     gcost_error *err)
{
    *known = NULL;
    GCOST_TRY(gcost_hwdb_load_all(db, err));
    name = plain(db->arena, name);
    for (size_t i = 0; i < db->devices.count; i++) {
        const gcost_device *device = db->devices.at[i];
        if (device->kind == GCOST_GPU && device->units == units &&
            memory_bytes > least_memory_share * device->memory_bytes &&
            memory_bytes < most_memory_share * device->memory_bytes &&
            is_called(db->arena, device, name) && (!*known || (*known)->like))
            *known = device; /* an original goes before a user's copy of it */
    }
    return gcost_arena_status(db->arena, err);
}

/* "Apple M2 Ultra 76-core GPU" is of the chip "Apple M2 Ultra", and not of "Apple M2". */
static bool is_of_chip(const gcost_device *device, const char *chip)
{
    const size_t length = strlen(chip);
    return strncmp(device->name, chip, length) == 0 &&
           strcmp(device->name + length + strspn(device->name + length, " 0123456789"),
                  "-core GPU") == 0;
}

gcost_status gcost_hwdb_gpu_named(gcost_hwdb *db, const char *name, const gcost_device **known,
                                  gcost_error *err)
{
    size_t matches = 0;
    *known = NULL;
    GCOST_TRY(gcost_hwdb_load_all(db, err));
    const char *plain_name = plain(db->arena, name);
    for (size_t i = 0; i < db->devices.count; i++) {
        const gcost_device *device = db->devices.at[i];
        if (device->kind == GCOST_GPU &&
            (is_called(db->arena, device, plain_name) || is_of_chip(device, name)))
            *known = matches++ ? NULL : device;
    }
    return gcost_arena_status(db->arena, err);
}
