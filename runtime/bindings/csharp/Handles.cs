using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;
using static Kakera.Native;
#if KAKERA_PREFIXED_NAMES
using Event = Kakera.KakeraEvent;
using Material = Kakera.KakeraMaterial;
using Pose = Kakera.KakeraPose;
#endif

namespace Kakera
{
    public sealed class Options
    {
        /// <summary>Without one, the designer's.</summary>
        public uint? Seed;
        public float Aspect = 16f / 9f;
        public bool ReducedMotion;
        public Conventions Conventions = Conventions.Default;
        /// <summary>By "actor.effect.parameter" or "actor.parameter", with values as in the preset's JSON.</summary>
        public readonly Dictionary<string, string> Overrides = new Dictionary<string, string>();
        /// <summary>By actor, what it breaks into in place of its baked shards.</summary>
        public readonly Dictionary<string, Shards> Shards = new Dictionary<string, Shards>();
    }

    public struct TextureSlot { public string Name, Path; public bool Capture; }

    /// <summary>Path is a WAV, Ogg Vorbis or MP3 file, relative to the preset's.</summary>
    public struct SoundSlot { public string Name, Path; }

    public enum ParameterType { Bool, Whole, Number, Choice, Text, Vec2, Vec3, Color, Range, Curve, Gradient }

    /// <summary>Value is the preset's, as JSON that an override accepts. Choices is a JSON list of names.</summary>
    public struct OverridableParameter
    {
        public string Name, Value, Choices;
        public ParameterType Type;
        public double Low, High;
    }

    /// <summary>A loaded effect. It may be shared between threads, and disposed before its instances.</summary>
    public sealed unsafe class Preset : Handle
    {
        Preset(IntPtr made) : base(made) { }

        public static Preset Load(byte[] bytes)
        {
            IntPtr made;
            Check(kakera_preset_load(bytes, (UIntPtr)(bytes?.Length ?? 1), out made));
            return new Preset(made);
        }

        public string[] GetActors() => Names(NameList.Actors);
        public string[] GetAnchors() => Names(NameList.Anchors);
        public string[] GetPoints() => Names(NameList.Points);
        public string[] GetWarnings() => Names(NameList.Warnings);
        public TextureSlot[] GetTextures() => Names(NameList.Textures).Select(Texture).ToArray();
        public SoundSlot[] GetSounds() =>
            Names(NameList.Sounds).Zip(Names(NameList.SoundFiles), (name, path) => new SoundSlot { Name = name, Path = path }).ToArray();
        /// <summary>The names of the events that it can send.</summary>
        public string[] GetEvents() => Names(NameList.Events);
        /// <summary>For each actor, the GLB file of its intact model, relative to the preset's file, or "".</summary>
        public string[] GetModels() => Names(NameList.Models);
        public OverridableParameter[] GetParameters() => Names(NameList.Parameters).Select(Parameter).ToArray();

        public Instance Play(Options options = null)
        {
            options = options ?? new Options();
            var pins = new List<GCHandle>();
            Func<string, IntPtr> pinned = text =>
            {
                pins.Add(GCHandle.Alloc(Encoding.UTF8.GetBytes(text + "\0"), GCHandleType.Pinned));
                return pins.Last().AddrOfPinnedObject();
            };
            try
            {
                Conventions conventions = options.Conventions;
                var changes = options.Overrides.SelectMany(each => new[] { pinned(each.Key), pinned(each.Value) });
                var supplied = options.Shards.SelectMany(each => new[] { pinned(each.Key), Live(each.Value).DangerousGetHandle() });
                fixed (IntPtr* overrides = changes.ToArray(), shards = supplied.ToArray())
                {
                    var raw = new RawOptions
                    {
                        Size = sizeof(RawOptions), HasSeed = options.Seed.HasValue ? 1 : 0, Seed = options.Seed ?? 0,
                        Aspect = options.Aspect, ReducedMotion = options.ReducedMotion ? 1 : 0,
                        OverrideCount = options.Overrides.Count, Conventions = &conventions, Overrides = overrides,
                        ShardsCount = options.Shards.Count, Shards = shards,
                    };
                    IntPtr made;
                    Check(kakera_instance_create(Live(this), ref raw, out made));
                    return new Instance(made);
                }
            }
            finally
            {
                pins.ForEach(pin => pin.Free());
                GC.KeepAlive(options);
            }
        }

        TextureSlot Texture(string name, int index)
        {
            var raw = new RawTexture { Size = sizeof(RawTexture) };
            Check(kakera_preset_texture(Live(this), index, ref raw));
            return new TextureSlot { Name = name, Path = Text(raw.Path), Capture = raw.Capture != 0 };
        }

        OverridableParameter Parameter(string name, int index)
        {
            var raw = new RawParameter { Size = sizeof(RawParameter) };
            Check(kakera_preset_parameter(Live(this), index, ref raw));
            return new OverridableParameter
            {
                Name = name, Type = raw.Type, Low = raw.Low, High = raw.High, Value = Text(raw.Value), Choices = Text(raw.Choices),
            };
        }

        string[] Names(NameList list)
        {
            int count;
            Check(kakera_preset_count(Live(this), list, out count));
            var names = new string[count];
            for (int i = 0; i < count; ++i)
            {
                IntPtr name;
                Check(kakera_preset_name(this, list, i, out name));
                names[i] = Text(name);
            }
            return names;
        }

        protected override bool ReleaseHandle() { kakera_preset_free(handle); return true; }
    }

    /// <summary>An instance's strings stay where they are, so each becomes a C# string only once.</summary>
    internal sealed class Strings
    {
        readonly Dictionary<long, string> known = new Dictionary<long, string>();

        internal string Of(IntPtr utf8)
        {
            string text;
            if (!known.TryGetValue((long)utf8, out text)) known[(long)utf8] = text = Text(utf8);
            return text;
        }
    }

    /// <summary>One playing of a preset. Inputs hold until they are set again, and null takes one away.</summary>
    public sealed unsafe partial class Instance : Handle
    {
        readonly Strings strings = new Strings();

        internal Instance(IntPtr made) : base(made) { }

        public void SetView(View view) => Check(kakera_instance_set_view(Live(this), ref view));

        public void SetAnchor(int index, Vec2? pixel)
        {
            Vec2 value = pixel.GetValueOrDefault();
            Check(kakera_instance_set_anchor(Live(this), index, pixel.HasValue ? &value : null));
        }

        public void SetPoint(int index, Point? point)
        {
            Point value = point.GetValueOrDefault();
            Check(kakera_instance_set_point(Live(this), index, point.HasValue ? &value : null));
        }

        public void SetHit(Vec3? position, Vec3 direction, float strength = 1)
        {
            Vec3 value = position.GetValueOrDefault();
            Check(kakera_instance_set_hit(Live(this), position.HasValue ? &value : null, &direction, strength));
        }

        public void SetFloor(Vec3? position, Vec3 normal)
        {
            Vec3 value = position.GetValueOrDefault();
            Check(kakera_instance_set_floor(Live(this), position.HasValue ? &value : null, &normal));
        }

        /// <summary>Returns how many events GetEvent now has.</summary>
        public int Advance(double game, double? unscaled = null)
        {
            Check(kakera_instance_advance(Live(this), game, unscaled ?? game));
            return Status.EventCount;
        }

        /// <summary>Advances to the end, and returns how many events GetEvent now has.</summary>
        public int Skip()
        {
            Check(kakera_instance_skip(Live(this)));
            return Status.EventCount;
        }

        public void Seek(double game, double? unscaled = null) =>
            Check(kakera_instance_seek(Live(this), game, unscaled ?? game));

        /// <summary>Goes back to before the first move, without allocating. Its inputs hold, and its frames stay valid.</summary>
        public void Reset(uint? seed = null)
        {
            uint value = seed.GetValueOrDefault();
            Check(kakera_instance_reset(Live(this), seed.HasValue ? &value : null));
        }

        /// <summary>The moments, not yet passed, whose inputs a move to this time would keep for good, such as a break.
        /// Returns how many there are. With too short an array it grows.</summary>
        public int GetLatches(ref Moment[] moments, double game, double? unscaled = null)
        {
            int count;
            Result result;
            fixed (Moment* first = moments)
                result = kakera_instance_latches(Live(this), game, unscaled ?? game, first, moments?.Length ?? 0, out count);
            if (result != Result.ShortBuffer)
            {
                Check(result);
                return count;
            }
            moments = new Moment[count];
            return GetLatches(ref moments, game, unscaled);
        }

        /// <summary>One of the meshes that it may draw, to upload before it plays.</summary>
        public MeshView GetMesh(int index)
        {
            var mesh = new MeshView { Size = sizeof(MeshView) };
            Check(kakera_instance_mesh(Live(this), index, ref mesh));
            return mesh;
        }

        public int MeshCount => Status.MeshCount;
        public bool Finished => Status.Finished != 0;
        public double Duration => Status.Duration;
        public int ProblemCount => Status.ProblemCount;

        public Event GetEvent(int index)
        {
            var raw = new RawEvent { Size = sizeof(RawEvent) };
            Check(kakera_instance_event(Live(this), index, ref raw));
            return new Event
            {
                Name = strings.Of(raw.Name), Actor = strings.Of(raw.Actor), Copy = raw.Copy, Time = raw.Time,
                Value = raw.Value, Position = raw.Position, Unscaled = raw.Unscaled != 0,
                Sound = raw.Sound, Volume = raw.Volume, Pitch = raw.Pitch, Voice = raw.Voice,
            };
        }

        /// <summary>The values for the time of the last move.</summary>
        public Feedback GetFeedback()
        {
            var feedback = new Feedback { Size = sizeof(Feedback) };
            Check(kakera_instance_feedback(Live(this), ref feedback));
            return feedback;
        }

        public string GetProblem(int index)
        {
            IntPtr message;
            Check(kakera_instance_problem(Live(this), index, out message));
            return strings.Of(message);
        }

        public Frame MakeFrame()
        {
            IntPtr made;
            Check(kakera_frame_create(Live(this), out made));
            return new Frame(made);
        }

        public Shards GetShards(int actor)
        {
            IntPtr made;
            Check(kakera_instance_shards(Live(this), actor, out made));
            return new Shards(made);
        }

        /// <summary>Returns how many there are: none until the actor has broken. With too short an array it grows.</summary>
        public int GetBodies(int actor, ref Body[] bodies)
        {
            bodies = bodies == null || bodies.Length == 0 ? new Body[1] : bodies;
            bodies[0].Size = sizeof(Body);
            int count;
            Result result;
            fixed (Body* first = bodies) result = kakera_instance_bodies(Live(this), actor, first, bodies.Length, out count);
            if (result != Result.ShortBuffer)
            {
                Check(result);
                return count;
            }
            bodies = new Body[count];
            return GetBodies(actor, ref bodies);
        }

        public void PlaceBodies(int actor, Pose[] poses)
        {
            fixed (Pose* first = poses) Check(kakera_instance_place_bodies(Live(this), actor, first, poses?.Length ?? 1));
        }

        RawStatus Status
        {
            get
            {
                var status = new RawStatus { Size = sizeof(RawStatus) };
                Check(kakera_instance_status(Live(this), ref status));
                return status;
            }
        }

        protected override bool ReleaseHandle() { kakera_instance_free(handle); return true; }
    }

    /// <summary>What one camera sees of an instance.</summary>
    public sealed unsafe class Frame : Handle
    {
        readonly Strings strings = new Strings();
        int draws, actors;

        internal Frame(IntPtr made) : base(made) { }

        public int DrawCount => draws;
        public int ActorCount => actors;

        public void Update(View view) => Check(kakera_frame_update(Live(this), ref view, out draws, out actors));
        public string ClipOf(Draw draw) => strings.Of(draw.Clip);

        public Draw GetDraw(int index)
        {
            var draw = new Draw { Size = sizeof(Draw) };
            Check(kakera_frame_draw(Live(this), index, ref draw));
            return draw;
        }

        public Material GetMaterial(int draw, int index = 0)
        {
            var material = new Material { Size = sizeof(Material) };
            Check(kakera_frame_material(Live(this), draw, index, ref material));
            return material;
        }

        public ActorState GetActor(int index)
        {
            var actor = new ActorState { Size = sizeof(ActorState) };
            Check(kakera_frame_actor(Live(this), index, ref actor));
            return actor;
        }

        /// <summary>The box around all that it draws in the world layer. False when it draws nothing there.</summary>
        public bool TryGetBounds(out Vec3 low, out Vec3 high)
        {
            Check(kakera_frame_bounds(Live(this), out low, out high));
            return low.X <= high.X;
        }

        /// <summary>One draw as plain triangles. False when the array is too short for `count` vertices.</summary>
        public bool TryFlatten(int draw, FlatVertex[] vertices, out int count)
        {
            fixed (FlatVertex* first = vertices)
            {
                Result result = kakera_frame_flatten(Live(this), draw, first, vertices?.Length ?? 0, out count);
                if (result != Result.ShortBuffer) Check(result);
                return result == Result.Ok;
            }
        }

        protected override bool ReleaseHandle() { kakera_frame_free(handle); return true; }
    }
}
