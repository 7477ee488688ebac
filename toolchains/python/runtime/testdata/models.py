from pydantic import BaseModel, ConfigDict, Field, field_validator


class Speaker(BaseModel):
    model_config = ConfigDict(validate_assignment=True)

    volume: int = Field(ge=1, le=10)


class Preset(BaseModel):
    volume: int = Field(ge=1, le=10)
    fallback: "Preset | None" = None


def validated(speaker: Speaker) -> int:  # replay: ran-fine
    return 1 // speaker.volume


def quieter(speaker: Speaker) -> None:  # replay: exception | quieter(Speaker(volume=1))
    speaker.volume -= 1


def assigned_later(preset: Preset) -> int:  # replay: exception | x = Preset(volume=1); x.volume = 0; assigned_later(x)
    return 1 // preset.volume


#@ requires is_valid(preset)
#@ modifies preset.volume
#@ ensures is_valid(preset) and preset.volume <= old(preset.volume)
def mute(preset: Preset) -> None:  # replay: ran-fine
    preset.volume = 1


#@ requires is_valid(preset)
#@ ensures is_valid(preset)
def louder(preset: Preset) -> None:  # replay: postcondition | louder(Preset(volume=10))
    preset.volume += 1


class Checked(BaseModel):
    size: int

    @field_validator("size")
    @classmethod
    def nonzero(cls, size: int) -> int:
        return size or 1


def has_validator(n: int) -> int:  # replay: inconclusive
    return 1 // Checked(size=n).size


class Counted(BaseModel):
    name: str = Field(alias="Name")
    _uses: int = 0

    #@ ensures self._uses == old(self._uses) + 1
    def use(self) -> None:  # replay: ran-fine
        self._uses += 1
