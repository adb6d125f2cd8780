// The command line of `inlay`: picks a subcommand and reports its error.
#include "dump.h"
#include "print/escape.h"

#include <inlay/abi/vocabulary.h>

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/WithColor.h>

using namespace llvm;
using namespace inlay;

static cl::OptionCategory category("Options");

static cl::SubCommand dump_command("dump", "List the types in an executable or a shared library");
static cl::opt<std::string> dump_file(cl::Positional, cl::Required, cl::desc("FILE"),
                                      cl::sub(dump_command), cl::cat(category));
static cl::opt<std::string> dump_glob(cl::Positional, cl::init("*"), cl::desc("[GLOB]"),
                                      cl::sub(dump_command), cl::cat(category));
static cl::opt<bool> dump_json("json", cl::desc("Print JSON"), cl::sub(dump_command),
                               cl::cat(category));

static Error run_subcommand(raw_ostream& out) {
  if (dump_command)
    return tool::dump({.file = dump_file, .glob = dump_glob, .json = dump_json}, out);
  return createStringError("expected a subcommand, as in 'inlay dump FILE'; see 'inlay --help'");
}

static Error finish_output(raw_fd_ostream& out) {
  out.flush();
  const std::error_code code = out.error();
  out.clear_error(); // Or its destructor would abort.
  return code ? createStringError("cannot write the output: " + code.message()) : Error::success();
}

int main(int argc, char** argv) {
  // The shared LLVM library registers hundreds of options of its own.
  cl::HideUnrelatedOptions(category);
  cl::SetVersionPrinter([](raw_ostream& out) {
    out << "inlay " INLAY_TOOL_VERSION ", table format " << abi::version << '\n';
  });
  cl::ParseCommandLineOptions(argc, argv, "Reads Inlay's reflection tables from a linked file\n");

  Error error = run_subcommand(outs());
  if (!error)
    error = finish_output(outs());
  if (!error)
    return 0;
  WithColor::error(errs(), "inlay") << tool::escape(toString(std::move(error))) << '\n';
  return 1;
}
