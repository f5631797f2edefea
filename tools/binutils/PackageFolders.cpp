#include "PackageFolders.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <ar.h>
#include <cstdlib>

using namespace llvm;

/// Whether a file is in ELF, or is an archive with a member in ELF.
static bool isNative(StringRef Path) {
  auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                    /*RequiresNullTerminator=*/false);
  if (!File)
    return false;
  constexpr StringRef ELF = "\177ELF";
  StringRef Rest = (*File)->getBuffer();
  if (!Rest.consume_front(ARMAG))
    return Rest.starts_with(ELF);
  while (Rest.size() >= sizeof(ar_hdr)) {
    StringRef Field =
        Rest.substr(offsetof(ar_hdr, ar_size), sizeof(ar_hdr::ar_size));
    Rest = Rest.drop_front(sizeof(ar_hdr));
    if (Rest.starts_with(ELF))
      return true;
    size_t Size = 0;
    if (Field.trim().getAsInteger(10, Size))
      break;
    Rest = Rest.substr(Size + Size % 2);
  }
  return false;
}

static bool holdsNativeLibrary(const Twine &Folder) {
  std::error_code Code;
  for (sys::fs::directory_iterator Entry(Folder, Code), End;
       !Code && Entry != End; Entry.increment(Code)) {
    StringRef Name = sys::path::filename(Entry->path());
    if ((Name.ends_with(".a") || Name.contains(".so")) &&
        sys::fs::is_regular_file(Entry->path()) && isNative(Entry->path()))
      return true;
  }
  return false;
}

/// A PKG_CONFIG_PATH that a shell's profile or a package manager has set leads
/// to the host's libraries as surely as the default path does. A folder of
/// `.pc` files is LIBDIR/pkgconfig or PREFIX/share/pkgconfig, so the libraries
/// near it tell whose it is.
static bool isOfHost(StringRef Folder) {
  SmallString<256> Real;
  if (sys::fs::real_path(Folder, Real))
    return false;
  if (holdsNativeLibrary(Real))
    return true;
  if (sys::path::filename(Real) != "pkgconfig")
    return false;
  StringRef Parent = sys::path::parent_path(Real);
  if (is_contained({"/usr/lib", "/usr/share", "/usr/local/share"}, Parent))
    return true;
  if (sys::path::filename(Parent) == "share")
    return holdsNativeLibrary(Parent + "/../lib") ||
           holdsNativeLibrary(Parent + "/../lib64");
  return holdsNativeLibrary(Parent);
}

void StackVM::hideHostPackages() {
  for (const char *Variable : {"PKG_CONFIG_PATH", "PKG_CONFIG_LIBDIR"}) {
    SmallVector<StringRef> Folders;
    SplitString(std::getenv(Variable), Folders, ":");
    erase_if(Folders, isOfHost);
    // Even an empty PKG_CONFIG_LIBDIR replaces the default path.
    setenv(Variable, join(Folders, ":").c_str(), /*overwrite=*/1);
  }
}
