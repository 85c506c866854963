// a, b and c lie in one buffer, in that order.
kernel void add(global float *abc, ulong count)
{
    size_t i = get_global_id(0);
    if (i < count)
        abc[2 * count + i] = abc[i] + abc[count + i];
}
