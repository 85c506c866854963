kernel void double_each(global float *values)
{
    values[get_global_id(0)] *= 2;
}
