// Prints how each struct of the C# binding lies in memory: its size, and the path, offset and type of every scalar.
using System;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

static class Layouts
{
    static void PrintScalars(Type type, string path, int offset)
    {
        foreach (FieldInfo field in type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic))
        {
            int at = offset + (int)Marshal.OffsetOf(type, field.Name);
            Type own = field.FieldType.IsEnum ? Enum.GetUnderlyingType(field.FieldType) : field.FieldType;
            var array = field.GetCustomAttribute<FixedBufferAttribute>();
            if (array != null)
                for (int i = 0; i < array.Length; ++i)
                    Console.WriteLine($"{path}.{field.Name} {at + i * Marshal.SizeOf(array.ElementType)} {array.ElementType.Name}");
            else if (own.IsPrimitive || own.IsPointer)
                Console.WriteLine($"{path}.{field.Name} {at} {(own.IsPointer ? nameof(IntPtr) : own.Name)}");
            else
                PrintScalars(own, $"{path}.{field.Name}", at);
        }
    }

    static void Main()
    {
        // These are made for the game from raw structs, and never cross into the library.
        var managed = new[]
        {
            typeof(Kakera.Event), typeof(Kakera.TextureSlot), typeof(Kakera.SoundSlot), typeof(Kakera.OverridableParameter),
        };
        var structs = typeof(Kakera.View).Assembly.GetTypes().Where(type => type.IsValueType && !type.IsEnum);
        foreach (Type type in structs.Where(type => !managed.Contains(type) && !type.Name.Contains("<")))
        {
            Console.WriteLine($"{type.Name} {Marshal.SizeOf(type)} size");
            PrintScalars(type, type.Name, 0);
        }
    }
}
