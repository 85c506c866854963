// Mistakes with C++ objects. "<- NAME: SEVERITY KIND: words" marks the first finding of a scenario.
#include "scenarios.h"

struct Animal { int age = 3; __host__ __device__ virtual int legs() const { return 4; } };
__global__ void count_legs(const Animal *animal, int *out) { *out = animal->legs(); } // <- copied_object, managed_object: error host-pointer-on-device: host constructed
SCENARIO(copied_object) { Animal cat, *copy = fresh<Animal>(1); cudaMemcpy(copy, &cat, sizeof cat, cudaMemcpyHostToDevice); count_legs<<<1, 1>>>(copy, zeros(1)); }
SCENARIO(managed_object) { count_legs<<<1, 1>>>(new (zeros<Animal>(1)) Animal, zeros(1)); REQUIRE(cudaDeviceSynchronize() == cudaErrorIllegalAddress); }

__device__ int legs_of(const Animal &animal) { return animal.legs(); } // <- object_as_an_argument: error host-pointer-on-device: host constructed
__global__ void by_value(Animal animal, int *out) { *out = legs_of(animal); }
SCENARIO(object_as_an_argument) { Animal cat; by_value<<<1, 1>>>(cat, zeros(1)); }

struct Owner { int *cells = fresh(4); ~Owner() { cudaFree(cells); } }; // <- owner_passed_by_value: error bad-free: a launch copies each argument
__global__ void fill(Owner owner) { owner.cells[threadIdx.x] = 1; }
SCENARIO(owner_passed_by_value) { Owner owner; fill<<<1, 4>>>(owner); }
