/* Stands in for libcuda.so.1, with one Tesla T4. */
#include <stdio.h>

int cuInit(unsigned flags);
int cuDeviceGet(int *device, int ordinal);
int cuDeviceGetName(char *name, int length, int device);
int cuDeviceGetAttribute(int *value, int attribute, int device);
int cuDeviceTotalMem_v2(size_t *bytes, int device);

int cuInit(unsigned flags)
{
    return flags != 0;
}

int cuDeviceGet(int *device, int ordinal)
{
    *device = ordinal;
    return 0;
}

int cuDeviceGetName(char *name, int length, int device)
{
    snprintf(name, (size_t)length, "Tesla T4");
    return device;
}

int cuDeviceGetAttribute(int *value, int attribute, int device)
{
    enum { MULTIPROCESSOR_COUNT = 16 };
    *value = attribute == MULTIPROCESSOR_COUNT ? 40 : 0;
    return device;
}

int cuDeviceTotalMem_v2(size_t *bytes, int device)
{
    *bytes = 15655829504;
    return device;
}
