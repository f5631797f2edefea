# Writes OUTPUT, a source file that holds a hash of PLUGIN. See Installation.h.
file(SHA256 "${PLUGIN}" hash)
string(SUBSTRING ${hash} 0 16 hash)
file(WRITE "${OUTPUT}"
  "namespace llvm::StackVM { extern const char Fingerprint[] = \"${hash}\"; }\n")
