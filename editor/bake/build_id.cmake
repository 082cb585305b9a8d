# Writes the source file OUTPUT, whose build_id() is a hash of the files in INPUTS.
foreach(input IN LISTS INPUTS)
  file(SHA256 ${input} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA256 id ${hashes})
string(SUBSTRING ${id} 0 16 id)
file(WRITE ${OUTPUT} "#include <cstdint>
namespace kakera::bake {
std::uint64_t build_id() { return 0x${id}U; }
}
")
