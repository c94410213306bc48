// Where in a script's own files an exception has been.
#nullable enable
using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using System.Runtime.Loader;

namespace OsierHost;

static class Places
{
    const int Most = 12;

    /// <summary>From the innermost. The symbols are read here because StackTrace would keep them in memory.</summary>
    public static (string Path, int Line)[] Of(Exception exception, AssemblyLoadContext script, string built)
    {
        try
        {
            string[] sources = File.ReadAllLines($"{built}/sources");
            using var assembly = new PEReader(File.OpenRead($"{built}/Script.dll"));
            using MetadataReaderProvider embedded = assembly.ReadEmbeddedPortablePdbDebugDirectoryData(
                assembly.ReadDebugDirectory().Single(entry => entry.Type == DebugDirectoryEntryType.EmbeddedPortablePdb));
            MetadataReader symbols = embedded.GetMetadataReader();
            // The files were compiled under numbers.
            string PathOf(DocumentHandle file) =>
                sources[int.Parse(System.IO.Path.GetFileNameWithoutExtension(symbols.GetString(symbols.GetDocument(file).Name)))];
            return [.. new StackTrace(exception, false).GetFrames()
                .Where(frame => script.Assemblies.Contains(frame.GetMethod()?.Module.Assembly))
                .Select(frame => StatementAt(frame, symbols))
                .Where(statement => statement.StartLine > 0)
                .Select(statement => (PathOf(statement.Document), statement.StartLine))
                .Take(Most)];
        }
        catch (Exception)
        {
            return []; // The cache has been cleared, or the script has #line directives.
        }
    }

    static SequencePoint StatementAt(StackFrame frame, MetadataReader symbols) => symbols
        .GetMethodDebugInformation((MethodDefinitionHandle)MetadataTokens.Handle(frame.GetMethod()!.MetadataToken))
        .GetSequencePoints()
        .LastOrDefault(point => !point.IsHidden && point.Offset <= frame.GetILOffset());
}
