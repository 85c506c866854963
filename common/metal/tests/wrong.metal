// One mistake a kernel. The comment on its line names the kernel and the finding.

KERNEL(no_guard)
{
    out[i] = in[i + 1]; // no_guard: out-of-bounds: reads in[128], but in has room for 128
}

KERNEL(small_tile)
{
    threadgroup float tile[32];
    tile[t] = in[i]; // small_tile: out-of-bounds: the index 32 is outside tile
}

KERNEL(small_dynamic)
{
    dynamic[2 * t] = in[i]; // small_dynamic: out-of-bounds: writes dynamic[64]
}

KERNEL(misaligned)
{
    float4 four = *(device const float4 *)&in[1]; // misaligned: misaligned: a multiple of 16
    out[i] = four.x;
}

KERNEL(no_barrier)
{
    dynamic[t] = in[i]; // no_barrier: race: dynamic[
    out[i] = dynamic[(t + 1) % size];
}

KERNEL(no_flag)
{
    dynamic[t] = in[i];
    threadgroup_barrier(mem_flags::mem_none);
    out[i] = dynamic[t ^ 32]; // no_flag: race: dynamic[
}

KERNEL(wrong_flag)
{
    scratch[i] = in[i];
    threadgroup_barrier(mem_flags::mem_threadgroup);
    out[i] = scratch[i ^ 32]; // wrong_flag: race: scratch[
}

KERNEL(two_groups)
{
    out[t] = in[i]; // two_groups: race: out[0]
}

KERNEL(early_return)
{
    if (t >= 40)
        return;
    threadgroup_barrier(mem_flags::mem_none); // early_return: barrier-divergence: only 40 of
}

KERNEL(unwritten_tile)
{
    threadgroup float tile[64];
    out[i] = tile[t]; // unwritten_tile: uninitialized: no thread of this threadgroup
}

KERNEL(unwritten_buffer)
{
    out[i] = scratch[i]; // unwritten_buffer: uninitialized: scratch[0]
}

KERNEL(unset_sum)
{
    float sum;
    sum += in[i]; // unset_sum: uninitialized: updates sum
    out[i] = sum;
}

KERNEL(endless)
{
    for (uint k = 1; k != 0; k += 2) // endless: hang: steps
        out[i] = k;
}

KERNEL(huge_tile)
{
    threadgroup float tile[8192], one_more[1];
    out[i] = tile[0] + one_more[0];
}
